media_uses = [
  core_dep,
  codecs_dep,
  dependency('sndfile', version: '>= 1.1', include_type: 'system'),
  dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
  dependency('pangofc', include_type: 'system'),
  dependency('pangoft2', include_type: 'system'),
]

media_dep = declare_dependency(
  link_with: static_library(
    'media',
    'media.c',
    'sound/audio.c',
    'sound/soundtrack.c',
    'titles/fonts.c',
    'titles/draw.c',
    c_args: strict, dependencies: media_uses,
  ),
  include_directories: '.',
  dependencies: core_dep,
)
