app_uses = [
  adwaita_dep, capture_dep, document_dep, exchange_dep, generate_dep, resources_dep, timeline_dep,
  viewport_dep, dependency('gstreamer-app-1.0', include_type: 'system'),
]

app_dep = declare_dependency(
  link_with: static_library(
    'app',
    'application.c', 'background.c', 'controls.c', 'labels.c', 'locations.c', 'messages.c',
    'preferences.c',
    'actions/confirmation.c', 'actions/generator-actions.c', 'actions/import-export-actions.c',
    'actions/import-export-form.c', 'actions/property-actions.c', 'actions/sequence-actions.c',
    'actions/world-actions.c', 'actions/world-edit.c',
    'files/autosave.c', 'files/dependency-tracker.c', 'files/file-watcher.c', 'files/open.c',
    'files/reload.c', 'files/save-dialogs.c', 'files/storage.c',
    'inspector/camera-recorder.c', 'inspector/generator-fields.c', 'inspector/generator-panel.c',
    'inspector/inspector.c', 'inspector/property-grid.c', 'inspector/sequence-page.c',
    'inspector/world-page.c',
    'outliner/animation-list.c', 'outliner/animation-preview.c',
    'outliner/outliner.c', 'outliner/outliner-tree.c', 'outliner/problem-list.c',
    'render/option-list.c', 'render/preflight-report.c', 'render/render-dialog.c',
    'render/render-job.c',
    'render/output-chooser.c',
    'actions/fitting-scale.c', 'render/render-options.c', 'render/render-queue.c', 'render/subprocess.c',
    'run-viewer/false-color.c', 'run-viewer/frame-view.c', 'run-viewer/renders-window.c',
    'run-viewer/run-viewer.c',
    'sound/sound-output.c', 'sound/sound-player.c',
    'window/clearance-monitor.c', 'window/cut-thumbnails.c', 'window/shortcuts.c', 'window/find-textures.c', 'window/tab.c',
    'window/window.c', 'window/window-actions.c', 'window/window-open.c',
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
