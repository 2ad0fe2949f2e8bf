viewport_uses = [toolkit_dep, document_dep, render_dep, spatial_dep, gtk_dep, dependency('epoxy', include_type: 'system')]

viewport_resources = gnome.compile_resources(
  'viewport-resources', 'data/viewport.gresource.xml',
  source_dir: 'data', c_name: 'lq_viewport', extra_args: '--manual-register',
)
viewport_resources_library = static_library(
  'viewport-resources', viewport_resources, dependencies: gtk_dep,
)

viewport_sources = files(
  'viewport-actions.c',
  'canvas/canvas-draw.c',
  'canvas/canvas-input.c',
  'canvas/canvas.c',
  'worker/render-worker.c',
  'overlays/gizmo.c',
  'worker/gl-importer.c',
  'overlays/grid.c',
  'overlays/guides.c',
  'overlays/icons.c',
  'worker/scene-snapshot.c',
  'canvas/navigation.c',
  'overlays/outline.c',
  'overlays/overlay-draw.c',
  'worker/dynamic-resolution.c',
  'worker/view-renderer.c',
  'canvas/camera-controller.c',
  'canvas/point-edits.c',
  'screen.c',
  'canvas/picking.c',
  'worker/view-request.c',
  'worker/ray-scene-cache.c',
  'canvas/transform-tool.c',
  'overlays/motion-paths.c',
  'viewport.c',
)

viewport_dep = declare_dependency(
  link_with: static_library(
    'viewport', viewport_sources, viewport_resources[1],
    c_args: strict, dependencies: viewport_uses, link_with: viewport_resources_library,
  ),
  include_directories: '.',
  dependencies: viewport_uses,
)
