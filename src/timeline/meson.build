timeline_resources = gnome.compile_resources(
  'timeline-resources', 'timeline.gresource.xml',
  c_name: 'lq_timeline', extra_args: '--manual-register',
)

timeline_sources = files(
  'actions/key-actions.c',
  'actions/part-actions.c',
  'actions/transport-actions.c',
  'actions/view-actions.c',
  'actions/actions.c',
  'canvas/time-axis.c',
  'canvas/time-canvas.c',
  'curves/curve-editor.c',
  'dope-sheet/dope-sheet.c',
  'canvas/drag.c',
  'fields/value-field.c',
  'fields/value-labels.c',
  'dope-sheet/row-headers.c',
  'dope-sheet/hit-test.c',
  'properties/item-editor.c',
  'actions/menus.c',
  'fields/number-text.c',
  'dope-sheet/paint-bars.c',
  'curves/paint-curves.c',
  'dope-sheet/paint-rows.c',
  'canvas/paint.c',
  'canvas/playhead.c',
  'curves/plot.c',
  'dope-sheet/rows.c',
  'canvas/ruler.c',
  'curves/lane-sampler.c',
  'selection.c',
  'properties/binding-page.c',
  'properties/details.c',
  'properties/key-page.c',
  'properties/rail-page.c',
  'properties/sequence-page.c',
  'properties/part-page.c',
  'properties/track-page.c',
  'properties/page.c',
  'style.c',
  'fields/time-text.c',
  'timeline.c',
  'transport-bar.c',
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
