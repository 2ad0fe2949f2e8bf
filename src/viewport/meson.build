viewport_uses = [toolkit_dep, document_dep, render_dep, spatial_dep, gtk_dep, dependency('epoxy', include_type: 'system')]

viewport_resources = gnome.compile_resources(
  'viewport-resources', 'data/viewport.gresource.xml',
  source_dir: 'data', c_name: 'lq_viewport', extra_args: '--manual-register',
)
viewport_resources_library = static_library(
  'viewport-resources', viewport_resources, dependencies: gtk_dep,
)

viewport_sources = files(
  'actions.c',
  'easel-draw.c',
  'easel-input.c',
  'easel.c',
  'feed.c',
  'gizmo.c',
  'gl-importer.c',
  'grid.c',
  'guides.c',
  'icons.c',
  'moment.c',
  'navigation.c',
  'outline.c',
  'overlay.c',
  'pacing.c',
  'painter.c',
  'pilot.c',
  'point-edits.c',
  'screen.c',
  'selecting.c',
  'showing.c',
  'lender.c',
  'tools.c',
  'trails.c',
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
