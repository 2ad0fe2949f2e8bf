libluseq = library(
  'luseq', 'asset.c', 'public-types.c', 'host-world.c', 'playback.c', 'player.c', 'queries.c',
  c_args: strict,
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  version: '0.1.0',
  install: true,
)
install_headers('luseq/luseq.h', subdir: 'luseq')

import('pkgconfig').generate(
  libluseq,
  name: 'luseq',
  description: 'Plays Luseq sequences in games and tools',
)

player_dep = declare_dependency(link_with: libluseq, include_directories: '.')
