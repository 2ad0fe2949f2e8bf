importer_uses = [
  scene_dep,
  scene_uses,
  dependency('assimp', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
]

importer_sources = files(
  'collada/animation.c',
  'collada/assimp.c',
  'collada/document.c',
  'collada/geometry.c',
  'collada/materials.c',
  'collada/meshes.c',
  'collada/nodes.c',
  'collada/transforms.c',
  'curve.c',
  'fbx/attributes.c',
  'fbx/curves.c',
  'fbx/document.c',
  'fbx/deformers.c',
  'fbx/layers.c',
  'fbx/materials.c',
  'fbx/meshes.c',
  'fbx/nodes.c',
  'fbx/properties.c',
  'fbx/records.c',
  'fbx/textures.c',
  'fbx/transforms.c',
  'fit.c',
  'lights.c',
  'material-signals.c',
  'signals.c',
)

importer_dep = declare_dependency(
  link_with: static_library('importer', importer_sources, c_args: strict, dependencies: importer_uses),
  include_directories: '.',
  dependencies: importer_uses,
)

importer = executable(
  'luseq-importer', 'main.c',
  c_args: strict, dependencies: importer_dep, install: true, install_dir: 'libexec/luseq',
)
