foreach name : ['motion', 'guides']
  program = executable('test-' + name, f'test-@name@.c', dependencies: [inline_project_dep, viewport_dep])
  test('viewport-' + name, program, env: test_env, protocol: 'tap', suite: 'viewport', timeout: 300)
endforeach

test(
  'viewport-render-worker',
  executable('test-render-worker', 'test-render-worker.c', dependencies: [inline_project_dep, viewport_dep]),
  env: test_env, protocol: 'tap', suite: ['viewport', 'threads'], timeout: 300,
)

fixture_uses = [inline_project_dep, ui_support_dep, viewport_dep]
fixture = static_library('viewport-fixture', 'viewport-fixture.c', dependencies: fixture_uses)

# Each program, with the case that also runs at scale 2.
foreach name, case : {'pictures': '/pictures/is-the-output', 'cameras': '/cameras/focus', 'gestures': '/tools/pick'}
  program = executable('test-' + name, f'test-@name@.c', link_with: fixture, dependencies: fixture_uses)
  test(
    'viewport-' + name, with_display, args: program,
    env: display_env, protocol: 'tap', suite: 'viewport', timeout: 300,
  )
  test(
    f'viewport-@name@-scale-2', with_display, args: [program, '-p', case],
    env: display_env + {'GDK_SCALE': '2'}, suite: 'viewport', timeout: 300,
  )
  if name == 'pictures'
    test(
      'viewport-opengl', with_display, args: [program, '-p', '/pictures/stays-on-the-device'],
      env: display_env + vulkan_env + {'GSK_RENDERER': 'opengl'}, suite: 'viewport', timeout: 300,
    )
    test(
      'viewport-pictures-vulkan', with_display, args: program,
      env: display_env + vulkan_env, protocol: 'tap', suite: 'viewport', timeout: 300,
    )
  endif
endforeach
