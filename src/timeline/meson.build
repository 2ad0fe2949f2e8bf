timeline_resources = gnome.compile_resources(
  'timeline-resources', 'timeline.gresource.xml',
  c_name: 'lq_timeline', extra_args: '--manual-register',
)

timeline_sources = files(
  'field.c',
  'number-text.c',
  'style.c',
)

timeline_uses = [core_dep, adwaita_dep]

timeline_dep = declare_dependency(
  link_with: static_library(
    'timeline', timeline_sources, timeline_resources,
    c_args: strict, dependencies: timeline_uses,
  ),
  include_directories: '.',
  dependencies: timeline_uses,
)
