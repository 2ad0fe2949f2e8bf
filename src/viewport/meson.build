viewport_uses = [toolkit_dep, document_dep, render_dep, spatial_dep, gtk_dep, dependency('epoxy', include_type: 'system')]

viewport_resources = gnome.compile_resources(
  'viewport-resources', 'data/viewport.gresource.xml',
  source_dir: 'data', c_name: 'lq_viewport', extra_args: '--manual-register',
)
viewport_resources_library = static_library(
  'viewport-resources', viewport_resources, dependencies: gtk_dep,
)

viewport_sources = files(
  'canvas/camera-controller.c',
  'canvas/canvas-actions.c',
  'canvas/canvas-draw.c',
  'canvas/canvas-input.c',
  'canvas/canvas.c',
  'canvas/navigation.c',
  'canvas/picking.c',
  'canvas/point-edits.c',
  'canvas/targeting.c',
  'canvas/title-tool.c',
  'canvas/transform-tool.c',
  'overlays/gizmo.c',
  'overlays/grid.c',
  'overlays/outline-layer.c',
  'overlays/icons.c',
  'overlays/motion-paths.c',
  'overlays/outline.c',
  'overlays/overlay-draw.c',
  'rect.c',
  'screen.c',
  'viewport.c',
  'viewpoint-strip.c',
  'worker/dynamic-resolution.c',
  'worker/gl-importer.c',
  'worker/ray-scene-cache.c',
  'worker/render-worker.c',
  'worker/scene-snapshot.c',
  'worker/view-renderer.c',
  'worker/view-request.c',
)

viewport_dep = declare_dependency(
  link_with: static_library(
    'viewport', viewport_sources, viewport_resources[1],
    c_args: strict, dependencies: viewport_uses, link_with: viewport_resources_library,
  ),
  include_directories: '.',
  dependencies: viewport_uses,
)
