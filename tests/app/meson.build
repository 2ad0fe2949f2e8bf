test_app = executable(
  'test-app',
  'editor.c', 'test-files.c', 'test-generators.c', 'test-inspector.c', 'test-workflows.c', 'test-renders.c',
  'test-repairs.c', 'test-world.c', 'test-messages.c', 'test-first-film.c', 'test-media.c',
  dependencies: [ui_support_dep, app_dep],
)

foreach group : ['files', 'first-film', 'generators', 'inspector', 'media', 'messages', 'renders', 'repairs', 'workflows', 'world']
  test(
    'app-' + group, with_display, args: [test_app, '-p', '/' + group], depends: luseq,
    env: display_env, protocol: 'tap', suite: 'app', timeout: 300,
  )
endforeach
