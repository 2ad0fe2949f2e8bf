app_uses = [
  adwaita_dep, capture_dep, document_dep, exchange_dep, generate_dep, resources_dep, timeline_dep,
  viewport_dep,
]

app_dep = declare_dependency(
  link_with: static_library(
    'app',
    'application.c', 'locations.c', 'names.c', 'settings.c', 'shortcuts.c', 'widgets.c',
    'window.c', 'window-actions.c', 'window-open.c',
    'draft.c', 'draft-open.c', 'draft-recovery.c', 'draft-watch.c', 'inputs.c', 'saving.c',
    'watcher.c',
    'page.c', 'page-confirm.c', 'sequence-actions.c', 'world-actions.c', 'world-edit.c',
    'exchange-actions.c', 'exchange-form.c', 'property-actions.c',
    'clearance-watch.c', 'flight-recorder.c', 'generator-actions.c', 'generator-fields.c',
    'generator-panel.c',
    'inspector.c', 'panel.c', 'panel-sequence.c', 'panel-world.c',
    'outliner-entries.c', 'outliner.c', 'problem-list.c', 'thumbnails.c',
    'command.c', 'preflight.c', 'render-dialog.c', 'render-job.c', 'render-options.c',
    'render-queue.c',
    'option-list.c', 'renders-window.c', 'run-viewer.c', 'frame-view.c', 'false-color.c',
    c_args: strict + [
      '-DLQ_RESOURCES="/local/luseq/Editor"',
      '-DLQ_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
      '-DLQ_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    ],
    dependencies: app_uses,
  ),
  sources: compiled_settings,
  include_directories: '.',
  dependencies: app_uses,
)

luseq_editor = executable(
  'luseq-editor', 'main.c', c_args: strict, dependencies: [app_dep, render_dep], install: true,
)
