foreach major : ['4', '3']
  embree = cc.find_library(
    'embree' + major, has_headers: f'embree@major@/rtcore.h', required: major == '3',
  )
  if embree.found()
    embree_args = '-DLQ_EMBREE_MAJOR=' + major
    break
  endif
endforeach

spatial_sources = files(
  'camera-rays.c',
  'clearance/clearance.c',
  'clearance/obstacles.c',
  'clearance/route-smoothing.c',
  'clearance/route-finder.c',
  'clearance/route-search.c',
  'node-hierarchy.c',
  'posed-scene.c',
  'rays/blas-instances.c',
  'rays/blas.c',
  'rays/camera-queries.c',
  'rays/embree.c',
  'rays/line-quads.c',
  'rays/nearest-point.c',
  'rays/packet-queries.c',
  'rays/ray-item.c',
  'rays/ray-scene.c',
  'rays/world-queries.c',
  'silhouette.c',
  'texture/bound-texture.c',
  'texture/max-alpha.c',
  'texture/mipmaps.c',
  'texture/texture-cache.c',
  'texture/texture-set.c',
  'viewpoints.c',
)

# Optimised in every build, or no test could afford enough rays. The flags change no result.
spatial_dep = declare_dependency(
  link_with: static_library(
    'spatial', spatial_sources,
    c_args: [strict, embree_args, '-fno-math-errno', '-fno-trapping-math'],
    dependencies: [scene_dep, embree], override_options: ['optimization=2'],
  ),
  include_directories: '.',
  dependencies: scene_dep,
)
