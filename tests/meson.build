# g_test_build_filename(G_TEST_DIST, ...) finds files from the root of the checkout.
test_env = {
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LUSEQ_DEVICE': '',
  # Every message of Vulkan's validation layers is fatal.
  'LUSEQ_VALIDATE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1:suppressions=' + meson.current_source_dir() / 'threads/libraries.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

vulkan_env = {'LUSEQ_DEVICE': 'llvmpipe'}

keep_loaded = files('support/keep-loaded.c')
if get_option('b_sanitize') != 'none'
  test_env += {
    'LD_PRELOAD': shared_module('keep-loaded', keep_loaded, override_options: ['b_sanitize=none']).full_path(),
    'ASAN_OPTIONS': 'verify_asan_link_order=0',
  }
endif

# For tests that run through `with_display`.
display_env = test_env + {
  'GDK_BACKEND': 'x11',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'test',
  'GSETTINGS_BACKEND': 'memory',
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
}
with_display = find_program('support/with-display')

# For scripts/test-threads. It is built in every configuration, so that it cannot go stale.
tsan_annotations = static_library(
  'tsan-annotations', 'threads/embree-annotations.c', 'threads/glib-annotations.c',
  gnu_symbol_visibility: 'hidden', dependencies: core_dep,
)

support_dep = declare_dependency(
  link_whole: get_option('b_sanitize') == 'thread' ? [tsan_annotations] : [],
  link_with: static_library('support', 'support/call.c', 'support/support.c', dependencies: core_dep),
  include_directories: 'support',
  dependencies: core_dep,
)

subdir('core')
subdir('core/camera')
subdir('core/edit')
subdir('core/threads')
subdir('player')
subdir('scene')
subdir('spatial')
subdir('generate')
subdir('render')
subdir('render/trace')
subdir('render/cpu')
subdir('run')
subdir('capture')
subdir('exchange')
subdir('conformance')
subdir('fixtures')
subdir('compatibility')
subdir('fuzz')

if get_option('editor')
  ui_support_uses = [support_dep, adwaita_dep, dependency('gtk4-x11', include_type: 'system')]
  ui_support_dep = declare_dependency(
    link_with: static_library(
      'ui-support', 'support/ui.c', 'support/ui-names.c', dependencies: ui_support_uses,
    ),
    dependencies: ui_support_uses,
  )

  subdir('document')
  subdir('viewport')
  subdir('timeline')
  subdir('app')
endif
