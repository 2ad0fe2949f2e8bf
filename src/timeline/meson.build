timeline_resources = gnome.compile_resources(
  'timeline-resources', 'timeline.gresource.xml',
  source_dir: ['.', 'icons'], c_name: 'lq_timeline', extra_args: '--manual-register',
)

timeline_sources = files(
  'actions/actions.c',
  'actions/key-actions.c',
  'actions/menus.c',
  'actions/part-actions.c',
  'actions/shot-actions.c',
  'actions/subject-actions.c',
  'actions/transport-actions.c',
  'actions/view-actions.c',
  'canvas/drag.c',
  'canvas/paint.c',
  'canvas/playhead.c',
  'canvas/ruler.c',
  'canvas/time-axis.c',
  'canvas/time-canvas.c',
  'curves/curve-editor.c',
  'curves/lane-sampler.c',
  'curves/paint-curves.c',
  'curves/plot.c',
  'dope-sheet/dope-sheet.c',
  'dope-sheet/hit-test.c',
  'dope-sheet/paint-bars.c',
  'dope-sheet/paint-rows.c',
  'dope-sheet/row-headers.c',
  'dope-sheet/rows.c',
  'dope-sheet/shot-drag.c',
  'fields/number-text.c',
  'fields/time-text.c',
  'fields/value-field.c',
  'properties/binding-page.c',
  'properties/item-editor.c',
  'properties/key-page.c',
  'properties/page.c',
  'properties/part-page.c',
  'properties/rail-page.c',
  'properties/sequence-page.c',
  'properties/shot-page.c',
  'properties/track-page.c',
  'selection.c',
  'style.c',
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
