foreach name : ['motion', 'guides']
  test(
    'viewport-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [staging_dep, viewport_dep]),
    env: test_env, protocol: 'tap', suite: 'viewport', timeout: 300,
  )
endforeach

rig_uses = [staging_dep, ui_support_dep, viewport_dep]
rig = static_library('rig', 'rig.c', dependencies: rig_uses)

foreach name : ['pictures', 'gestures']
  test(
    'viewport-' + name, with_display,
    args: executable('test-' + name, 'test-@0@.c'.format(name), link_with: rig, dependencies: rig_uses),
    env: display_env, protocol: 'tap', suite: 'viewport', timeout: 300,
  )
endforeach
