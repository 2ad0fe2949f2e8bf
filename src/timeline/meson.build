timeline_resources = gnome.compile_resources(
  'timeline-resources', 'timeline.gresource.xml',
  c_name: 'lq_timeline', extra_args: '--manual-register',
)

timeline_sources = files(
  'action-keys.c',
  'action-parts.c',
  'action-transport.c',
  'action-view.c',
  'actions.c',
  'axis.c',
  'canvas.c',
  'curve-editor.c',
  'dope-sheet.c',
  'drag.c',
  'field.c',
  'words.c',
  'headers.c',
  'hit.c',
  'item-editor.c',
  'menus.c',
  'number-text.c',
  'paint-bars.c',
  'paint-curves.c',
  'paint-rows.c',
  'painter.c',
  'playhead.c',
  'plot.c',
  'rows.c',
  'ruler.c',
  'sampler.c',
  'selection.c',
  'sheet-bindings.c',
  'sheet-details.c',
  'sheet-keys.c',
  'sheet-rails.c',
  'sheet-sequences.c',
  'sheet-shots.c',
  'sheet-tracks.c',
  'sheet.c',
  'style.c',
  'time-text.c',
  'timeline.c',
  'transport.c',
)

timeline_uses = [toolkit_dep, document_dep, adwaita_dep]

timeline_dep = declare_dependency(
  link_with: static_library(
    'timeline', timeline_sources, timeline_resources,
    c_args: strict, dependencies: timeline_uses,
  ),
  include_directories: '.',
  dependencies: timeline_uses,
)
