# Draco and OpenEXR have only C++ interfaces to what is needed; each is behind one small file.
add_languages('cpp', native: false)

codecs_uses = [
  core_dep,
  dependency('draco', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libturbojpeg', include_type: 'system'),
  dependency('libwebp', include_type: 'system'),
  dependency('OpenEXR', version: '>= 3.1', include_type: 'system'),
]

codecs_dep = declare_dependency(
  link_with: static_library(
    'codecs', 'draco.cpp', 'exr.cpp', 'png-jpeg-webp.c', 'radiance-hdr.c',
    c_args: strict, cpp_args: ['-DGETTEXT_PACKAGE="luseq"', '-Wshadow'], dependencies: codecs_uses,
  ),
  include_directories: '.',
)
