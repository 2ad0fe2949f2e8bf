# Draco and OpenEXR have only C++ interfaces to what is needed; each is behind one small file.
add_languages('cpp', native: false)

scene_uses = [
  core_dep,
  cc.find_library('meshoptimizer'),
  dependency('draco', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libturbojpeg', include_type: 'system'),
  dependency('libwebp', include_type: 'system'),
  dependency('nettle', include_type: 'system'),
  dependency('OpenEXR', version: '>= 3.1', include_type: 'system'),
]

scene_sources = files(
  'animation/cameras.c',
  'animation/clip.c',
  'animation/fit.c',
  'animation/import.c',
  'animation/importer.c',
  'animation/track.c',
  'asset.c',
  'codecs/draco.cpp',
  'codecs/exr.cpp',
  'codecs/picture.c',
  'codecs/radiance.c',
  'contents.c',
  'convert-input.c',
  'convert.c',
  'environment.c',
  'framing.c',
  'gltf/accessors.c',
  'gltf/attachments.c',
  'gltf/buffers.c',
  'gltf/file.c',
  'gltf/materials.c',
  'gltf/members.c',
  'gltf/meshes.c',
  'gltf/nodes.c',
  'gltf/retouch.c',
  'gltf/surfaces.c',
  'objects.c',
  'panorama.c',
  'pose.c',
  'project.c',
  'scene.c',
  'solids.c',
  'start.c',
  'surface.c',
  'tangents.c',
  'textures.c',
  'world-check.c',
  'world-file.c',
)

scene_dep = declare_dependency(
  link_with: static_library(
    'scene', scene_sources,
    c_args: strict, cpp_args: ['-DGETTEXT_PACKAGE="luseq"', '-Wshadow'], dependencies: scene_uses,
  ),
  include_directories: '.',
  dependencies: core_dep,
)
