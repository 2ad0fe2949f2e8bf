foreach name : ['motion', 'guides']
  program = executable('test-' + name, f'test-@name@.c', dependencies: [staging_dep, viewport_dep])
  test('viewport-' + name, program, env: test_env, protocol: 'tap', suite: 'viewport', timeout: 300)
endforeach

rig_uses = [staging_dep, ui_support_dep, viewport_dep]
rig = static_library('rig', 'viewport-fixture.c', dependencies: rig_uses)

# Each program, with the case that also runs at scale 2.
foreach name, case : {'pictures': '/pictures/is-the-output', 'gestures': '/tools/pick'}
  program = executable('test-' + name, f'test-@name@.c', link_with: rig, dependencies: rig_uses)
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
      env: display_env + {'GSK_RENDERER': 'gl'}, suite: 'viewport', timeout: 300,
    )
  endif
endforeach
