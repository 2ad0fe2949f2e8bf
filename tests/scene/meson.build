# The tests write their files with the same libraries' encoders.
scene_test_uses = [scene_dep, scene_uses, codecs_uses, support_dep]
scene_test_models = static_library('models', 'model.c', 'converting.c', 'encoders.cpp',
                                   dependencies: scene_test_uses)

foreach name : [
  'world', 'gltf', 'geometry', 'animation',
  'convert', 'convert-collada', 'convert-fbx', 'convert-maps', 'convert-scenes', 'convert-text',
]
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name),
               link_with: scene_test_models, dependencies: scene_test_uses),
    depends: importer, env: test_env, protocol: 'tap', suite: 'scene', timeout: 300,
  )
endforeach

foreach name : ['commands', 'file-types', 'variants']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name),
               link_with: scene_test_models, dependencies: scene_test_uses),
    depends: luseq, env: test_env, protocol: 'tap', suite: 'scene', timeout: 300,
  )
endforeach
