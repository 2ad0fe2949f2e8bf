subdir('vulkan/shaders')

render_sources = files(
  'decoder.c',
  'film.c',
  'frustum.c',
  'lights.c',
  'mipmaps.c',
  'renderer.c',
  'shutter.c',
  'sky-light.c',
  'stage.c',
  'sun-windows.c',
  'take.c',
  'thin-lens.c',
  'tiles.c',
  'vulkan/assets.c',
  'vulkan/camera-pass.c',
  'vulkan/device-choice.c',
  'vulkan/device.c',
  'vulkan/figures.c',
  'vulkan/frame-block.c',
  'vulkan/gpu.c',
  'vulkan/instance.c',
  'vulkan/job.c',
  'vulkan/materials.c',
  'vulkan/memory.c',
  'vulkan/meshes.c',
  'vulkan/pass.c',
  'vulkan/pipelines.c',
  'vulkan/rasterizer.c',
  'vulkan/resources.c',
  'vulkan/sets.c',
  'vulkan/shadow-maps.c',
  'vulkan/sky.c',
  'vulkan/targets.c',
  'vulkan/textures.c',
)

render_uses = [scene_dep, dependency('vulkan', version: '>= 1.3', include_type: 'system')]

render_dep = declare_dependency(
  link_with: static_library(
    'render', render_sources, shader_headers, c_args: strict, dependencies: render_uses,
  ),
  include_directories: '.',
  dependencies: render_uses,
)
