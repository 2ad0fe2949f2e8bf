subdir('trace')
subdir('vulkan/shaders')

render_sources = files(
  'device.c',
  'draw-list.c',
  'film.c',
  'shadows/punctual-cascades.c',
  'lights/posed-lights.c',
  'vulkan/draw/sample-layers.c',
  'renderer.c',
  'sample-views.c',
  'shutter.c',
  'transition.c',
  'shadows/shadow-view.c',
  'lights/sky-prefilter.c',
  'lights/sky-sampler.c',
  'shadows/sun-cascades.c',
  'render-request.c',
  'vulkan/upload/gpu-scene.c',
  'vulkan/draw/camera-pass.c',
  'vulkan/converged.c',
  'vulkan/device/device-choice.c',
  'vulkan/device/vulkan-device.c',
  'vulkan/upload/deformed-meshes.c',
  'vulkan/draw/frame-uniforms.c',
  'vulkan/device/gpu-context.c',
  'vulkan/device/image-export.c',
  'vulkan/device/instance.c',
  'vulkan/device/slurm-gpu.c',
  'vulkan/device-limits.c',
  'vulkan/upload/materials.c',
  'vulkan/device/memory.c',
  'vulkan/upload/meshes.c',
  'vulkan/draw/item-draw.c',
  'vulkan/draw/render-pass.c',
  'vulkan/device/pipelines.c',
  'vulkan/rasterizer.c',
  'vulkan/device/resources.c',
  'vulkan/device/descriptor-sets.c',
  'vulkan/draw/shadow-atlas.c',
  'vulkan/draw/shadow-maps.c',
  'vulkan/upload/overdraw.c',
  'vulkan/upload/sky.c',
  'vulkan/draw/render-targets.c',
)

render_uses = [
  scene_dep, spatial_dep, dependency('vulkan', version: '>= 1.3', include_type: 'system'),
]

# Optimised in every build, or no test could afford enough rays. The flags change no result.
rays = static_library(
  'rays', ray_sources, c_args: [strict, '-fno-math-errno', '-fno-trapping-math'],
  dependencies: render_uses, override_options: ['optimization=2'],
)

subdir('cpu')

render_dep = declare_dependency(
  link_with: static_library(
    'render', render_sources, shader_headers, c_args: strict, dependencies: render_uses,
    link_whole: [rays, cpu_renderer],
  ),
  include_directories: '.',
  dependencies: render_uses,
)
