subdir('vulkan/shaders')

render_sources = files(
  'decoder.c',
  'device.c',
  'draw-list.c',
  'film.c',
  'lamp-rings.c',
  'lights.c',
  'mipmaps.c',
  'plates.c',
  'renderer.c',
  'shutter.c',
  'receivers.c',
  'sieve.c',
  'sight.c',
  'sky-light.c',
  'sky-picker.c',
  'stage.c',
  'sun-windows.c',
  'take.c',
  'tiles.c',
  'vulkan/assets.c',
  'vulkan/camera-pass.c',
  'vulkan/converge.c',
  'vulkan/device-choice.c',
  'vulkan/device.c',
  'vulkan/figures.c',
  'vulkan/frame-block.c',
  'vulkan/gpu.c',
  'vulkan/handover.c',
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

ray_sources = files(
  'trace/bodies.c',
  'trace/bsdf.c',
  'trace/direct.c',
  'trace/dome.c',
  'trace/emitters.c',
  'trace/eye.c',
  'trace/ggx.c',
  'trace/hull.c',
  'trace/maps.c',
  'trace/piece.c',
  'trace/punctual.c',
  'trace/scenery.c',
  'trace/strokes.c',
  'trace/surface.c',
  'trace/tracer.c',
  'trace/trail.c',
  'truth/flow.c',
  'truth/labels.c',
  'truth/landmark.c',
  'truth/lookout.c',
  'truth/surveyor.c',
)

render_uses = [
  scene_dep, spatial_dep, dependency('vulkan', version: '>= 1.3', include_type: 'system'),
]

# Optimised in every build, or no test could afford enough rays. The flags change no result.
rays = static_library(
  'rays', ray_sources, c_args: [strict, '-fno-math-errno', '-fno-trapping-math'],
  dependencies: render_uses, override_options: ['optimization=2'],
)

render_dep = declare_dependency(
  link_with: static_library(
    'render', render_sources, shader_headers, c_args: strict, dependencies: render_uses,
    link_whole: rays,
  ),
  include_directories: '.',
  dependencies: render_uses,
)
