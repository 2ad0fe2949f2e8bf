test_timeline = executable(
  'test-timeline',
  'timeline-fixture.c', 'test-curves.c', 'test-editors.c', 'test-gestures.c', 'test-shots.c', 'test-appearance.c',
  'test-actions.c',
  dependencies: [film_dep, timeline_dep, ui_support_dep],
)

foreach group : ['actions', 'appearance', 'curves', 'editors', 'gestures', 'shots']
  test(
    'timeline-' + group, with_display, args: [test_timeline, '-p', '/' + group],
    env: display_env, protocol: 'tap', suite: 'timeline', timeout: 300,
  )
endforeach

test(
  'timeline-scale-2', with_display, args: [test_timeline, '-p', '/gestures/drag-key'],
  env: display_env + {'GDK_SCALE': '2'}, suite: 'timeline', timeout: 300,
)
