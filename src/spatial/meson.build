spatial_uses = [scene_dep, cc.find_library('embree3', has_headers: 'embree3/rtcore.h')]

spatial_dep = declare_dependency(
  link_with: static_library(
    'spatial',
    'clearance.c',
    'geometry.c',
    'nearest.c',
    'obstacles.c',
    'placement.c',
    'route-band.c',
    'route-finder.c',
    'route-search.c',
    'silhouette.c',
    c_args: strict, dependencies: spatial_uses,
  ),
  include_directories: '.',
  dependencies: spatial_uses,
)
