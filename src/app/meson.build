app_uses = [
  adwaita_dep, capture_dep, document_dep, exchange_dep, generate_dep, resources_dep, timeline_dep,
  viewport_dep,
]

app_dep = declare_dependency(
  link_with: static_library(
    'app',
    'application.c', 'locations.c', 'labels.c', 'preferences.c', 'window/shortcuts.c', 'widgets.c',
    'window/window.c', 'window/window-actions.c', 'window/window-open.c',
    'files/storage.c', 'files/open.c', 'files/autosave.c', 'files/reload.c', 'files/dependency-tracker.c', 'files/save-dialogs.c',
    'files/file-watcher.c',
    'window/tab.c', 'actions/confirmation.c', 'actions/sequence-actions.c', 'actions/world-actions.c', 'actions/world-edit.c',
    'actions/import-export-actions.c', 'actions/import-export-form.c', 'actions/property-actions.c',
    'window/clearance-monitor.c', 'inspector/flight-recorder.c', 'actions/generator-actions.c', 'inspector/generator-fields.c',
    'inspector/generator-panel.c',
    'inspector/inspector.c', 'inspector/property-grid.c', 'inspector/sequence-page.c', 'inspector/world-page.c',
    'outliner/outliner-tree.c', 'outliner/outliner.c', 'outliner/problem-list.c', 'window/cut-thumbnails.c',
    'render/subprocess.c', 'render/preflight-report.c', 'render/render-dialog.c', 'render/render-job.c', 'render/render-options.c',
    'render/render-queue.c',
    'render/option-list.c', 'run-viewer/renders-window.c', 'run-viewer/run-viewer.c', 'run-viewer/frame-view.c', 'run-viewer/false-color.c',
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
