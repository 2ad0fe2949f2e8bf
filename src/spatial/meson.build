spatial_uses = [scene_dep, cc.find_library('embree3', has_headers: 'embree3/rtcore.h')]

spatial_dep = declare_dependency(
  link_with: static_library(
    'spatial',
    'clearance/clearance.c',
    'rays/ray-scene.c',
    'rays/nearest-point.c',
    'clearance/obstacles.c',
    'node-hierarchy.c',
    'clearance/route-band.c',
    'clearance/route-finder.c',
    'clearance/route-search.c',
    'posed-scene.c',
    'silhouette.c',
    'texture/mipmaps.c',
    'texture/texture-decoder.c',
    c_args: strict, dependencies: spatial_uses,
  ),
  include_directories: '.',
  dependencies: spatial_uses,
)
