#include "actions/world-edit.h"
#include "editor.h"
#include "preferences.h"

#define POST                                                                                       \
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"                        \
    " 'nodes': [{'name': 'Post', 'translation': [0, 3, 0]}]}"

static void write_model(Editor *editor) {
    g_autofree char *text = lq_test_json(POST);
    g_free(lq_test_folder_write(&editor->folder, "fence.gltf", text));
}

static void save_and_wait(Editor *editor, const char *action, LqFileRole file) {
    editor_do(editor, action, NULL);
    LQ_UI_WAIT_FOR(!lq_storage_is_modified(editor->storage, file) &&
                   lq_storage_get_path(editor->storage, file));
}

static void reopen(Editor *editor, const char *name) {
    editor_do(editor, "close-tab", NULL);
    editor_open(editor, name);
    g_assert_nonnull(editor->document);
    lq_assert_no_problems(lq_document_get_problems(editor->document));
}

static void test_build_from_nothing(Editor *editor) {
    write_model(editor);
    editor_do(editor, "new", NULL);
    editor_wait_for_tab(editor);
    editor_do(editor, "add-light", "spot");
    editor_enter(editor, "Outer Cone", 0, "30");
    editor_do(editor, "add-shape", "sphere");
    editor_enter(editor, "Name", 0, "Ball");
    editor_enter(editor, "Roughness", 0, "0,25");
    editor_choose(editor, "fence.gltf");
    editor_do(editor, "place-model", NULL);
    LQ_UI_WAIT_FOR(editor_find_node(editor, "Post") != LQ_NONE);
    editor_do(editor, "edit-environment", NULL);
    editor_enter(editor, "Exposure", 0, "-1");

    editor_choose(editor, "stage");
    editor_choose(editor, "film");
    save_and_wait(editor, "save", LQ_FILE_SEQUENCE);
    g_autofree char *path = editor_locate(editor, "stage.world.json");
    g_autofree char *text = read_text(path);
    g_assert_nonnull(strstr(text, "\"fence.gltf\""));

    reopen(editor, "film.luseq.json");
    const LqScene *scene = lq_document_get_scene(editor->document);
    const LqNode *nodes = scene->world->nodes.items;
    g_assert_cmpfloat(scene->environment.exposure, ==, -1);
    g_assert_cmpfloat(nodes[editor_find_node(editor, "Ball")].factors->roughness, ==, 0.25);
    g_assert_cmpfloat_with_epsilon(nodes[editor_find_node(editor, "Spot Light")].light->outer_cone,
                                   G_PI / 6, 1e-12);
}

static void test_gltf_becomes_a_world(Editor *editor) {
    write_model(editor);
    editor_open(editor, "fence.gltf");
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Post"));
    editor_do(editor, "set-key", NULL);
    editor_do(editor, "add-shape", "box");
    lq_assert_no_problems(lq_document_get_problems(editor->document));
    editor_do(editor, "undo", NULL);
    g_assert_null(lq_document_get_scene(editor->document)->file);
    g_assert_false(lq_storage_is_modified(editor->storage, LQ_FILE_WORLD));
    editor_do(editor, "redo", NULL);

    editor_choose(editor, "fence.world.json");
    editor_choose(editor, "fence.luseq.json");
    save_and_wait(editor, "save", LQ_FILE_SEQUENCE);
    reopen(editor, "fence.luseq.json");
    g_assert_cmpuint(editor_find_node(editor, "Box"), !=, LQ_NONE);
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 3);
}

static void open_with_moving_cart(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "," CART_BINDING
                          "], 'tracks': [" CART_TRACK("roll") "]");
    editor_open(editor, "walk.luseq.json");
    lq_selection_set_binding(editor->document->selection, "cart");
}

static void test_apply_pose(Editor *editor) {
    open_with_moving_cart(editor);
    g_autofree char *before = read_text(editor->world_path);
    lq_transport_set_frame_number(editor->document->transport, 3);
    editor_do(editor, "apply-pose", NULL);
    lq_assert_vec3(lq_world_get_selected(editor->document)->local.translation, (LqVec3){3, 0, 0},
                   0);
    g_assert_false(lq_document_is_modified(editor->document));

    editor_do(editor, "save", NULL);
    editor_wait_for_label(editor, "Its World still has unsaved changes");
    g_autofree char *after = read_text(editor->world_path);
    g_assert_cmpstr(before, ==, after);

    g_assert_cmpstr(lq_document_get_undo_name(editor->document), ==, "Apply Pose to World");
    editor_do(editor, "undo", NULL);
    lq_assert_vec3(lq_world_get_selected(editor->document)->local.translation, (LqVec3){1, 0, 0},
                   0);
    editor_do(editor, "redo", NULL);
    save_and_wait(editor, "save-world", LQ_FILE_WORLD);
    reopen(editor, "walk.luseq.json");
    lq_posing_set_preview(editor->document->posing, FALSE);
    lq_assert_vec3(editor_get_position(editor, "Cart"), (LqVec3){3, 0, 0}, 0);
}

static void test_parent_duplicate_delete(Editor *editor) {
    open_with_moving_cart(editor);
    lq_posing_set_preview(editor->document->posing, FALSE);
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Lamp"));
    editor_do(editor, "set-parent", NULL);
    gtk_drop_down_set_selected(
        GTK_DROP_DOWN(lq_ui_find_type(wait_for_window("follows its parent"), GTK_TYPE_DROP_DOWN)),
        1);
    answer("follows its parent", "accept");
    g_assert_cmpstr(lq_world_get_selected(editor->document)->parent, ==, CART);
    lq_assert_vec3(editor_get_position(editor, "Lamp"), (LqVec3){-1, 0, 0}, 1e-12);

    lq_selection_set_binding(editor->document->selection, "cart");
    editor_do(editor, "duplicate", NULL);
    g_assert_cmpuint(lq_document_get_scene(editor->document)->file->objects.count, ==, 4);

    lq_selection_set_binding(editor->document->selection, "cart");
    editor_do(editor, "delete", NULL);
    answer("the object “Lamp”\nthe track “Cart › Position”, with 2 keys", "destroy");
    g_assert_cmpuint(lq_document_get_scene(editor->document)->file->objects.count, ==, 2);
    lq_assert_no_problems(lq_document_get_problems(editor->document));
    editor_do(editor, "undo", NULL);
    g_assert_cmpuint(lq_document_get_sequence(editor->document)->tracks.count, ==, 1);
}

static void test_unusable_model(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "torn.glb", "glTF"));
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "torn.glb");
    editor_do(editor, "place-model", NULL);
    answer("Could Not Use the File", "cancel");
    g_assert_null(lq_document_get_undo_name(editor->document));
}

static void test_conversion_warns(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "hut.obj",
                                "mtllib lost.mtl\no Hut\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    editor_open(editor, "hut.obj");
    lq_ui_screenshot(wait_for_window("lost.mtl"), "converted");
    answer("lost.mtl", "cancel");
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "hut.obj");
    editor_do(editor, "place-model", NULL);
    answer("lost.mtl", "cancel");
    g_assert_cmpuint(editor_find_node(editor, "Hut"), !=, LQ_NONE);
}

static void test_finds_textures(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "hut.mtl", "newmtl m\nmap_Kd wall.png\n"));
    g_free(lq_test_folder_write(&editor->folder, "hut.obj",
                                "mtllib hut.mtl\no Hut\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    g_autofree char *png = lq_test_folder_write(&editor->folder, "library/wall.png", "");
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 1, 1);
    gdk_pixbuf_fill(pixels, 0xff0000ff);
    g_assert_true(gdk_pixbuf_save(pixels, png, "png", NULL, NULL));
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "hut.obj");
    editor_do(editor, "place-model", NULL);
    lq_ui_screenshot(wait_for_window("wall.png"), "missing-texture");
    editor_choose(editor, "library");
    answer("wall.png", "accept");
    LQ_UI_WAIT_FOR(lq_document_get_scene(editor->document)->images.count == 1);

    /* Going on without one texture keeps the folder that was chosen for another. */
    g_free(lq_test_folder_write(&editor->folder, "hut.mtl",
                                "newmtl m\nmap_Kd wall.png\nmap_d -s 9000 1 mask.png\n"));
    g_autofree char *mask = lq_test_folder_write(&editor->folder, "mask.png", "");
    g_assert_true(gdk_pixbuf_save(pixels, mask, "png", NULL, NULL));
    editor_choose(editor, "hut.obj");
    editor_do(editor, "place-model", NULL);
    wait_for_window("wall.png");
    editor_choose(editor, "library");
    answer("wall.png", "accept");
    lq_ui_screenshot(wait_for_window("mask.png"), "texture-not-shown");
    answer("mask.png", "destroy");
    answer("is left out", "cancel");
    const LqWorld *world = lq_document_get_scene(editor->document)->world;
    g_assert_cmpuint(world->models.count, ==, 2);
    g_assert_cmpstr(world->models.items[1].sha256, ==, world->models.items[0].sha256);

    editor_open(editor, "hut.obj");
    answer("wall.png", "destroy");
    answer("is left out", "cancel");
}

/* Two times, then the places (0, 0, 0) and (2, 0, 0), a second apart. */
static void test_import_animation(Editor *editor) {
    const float numbers[] = {0, 1, 0, 0, 0, 2, 0, 0};
    g_autofree char *data = g_base64_encode((const guchar *)numbers, sizeof numbers);
    g_autofree char *text = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Post'}],"
        " 'buffers': [{'byteLength': 32, 'uri': 'data:application/octet-stream;base64,%s'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 32}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR', 'min': [0], "
        "'max': [1]},"
        " {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}],"
        " 'animations': [{'samplers': [{'input': 0, 'output': 1}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]}",
        data);
    g_free(lq_test_folder_write(&editor->folder, "slide.gltf", text));
    editor_open(editor, "slide.gltf");
    lq_transport_set_frame_number(editor->document->transport, 6);
    editor_choose(editor, "slide.gltf");
    editor_do(editor, "import", NULL);
    answer("imported as tracks", "accept");
    LQ_UI_WAIT_FOR(lq_document_get_undo_name(editor->document));
    lq_transport_set_frame_number(editor->document->transport, 18);
    lq_assert_vec3(editor_get_position(editor, "Post"), (LqVec3){1, 0, 0}, 1e-9);
}

static void test_reload(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    g_free(lq_test_folder_write(&editor->folder, "yard.world.json", "{"));
    editor_wait_for_label(editor, "does not load");
    g_assert_cmpuint(editor_find_node(editor, "Cart"), ==, 0);

    editor_write_world(editor, LAMP_OBJECT);
    LQ_UI_WAIT_FOR(editor_find_node(editor, "Cart") == LQ_NONE);
    g_assert_false(lq_storage_has_unsaved_changes(editor->storage));

    editor_do(editor, "add-shape", "box");
    editor_write_world(editor, CART_OBJECT);
    editor_wait_for_label(editor, "It was not reloaded");
    editor_do(editor, "save-world", NULL);
    answer("Overwrite the Changed File?", "cancel");
    g_assert_cmpuint(editor_find_node(editor, "Box"), !=, LQ_NONE);

    editor_do(editor, "save-world", NULL);
    answer("Overwrite the Changed File?", "destroy");
    editor_write_world(editor, CART_OBJECT);
    LQ_UI_WAIT_FOR(editor_find_node(editor, "Box") == LQ_NONE);
    g_assert_false(lq_storage_has_unsaved_changes(editor->storage));
    g_assert_cmpstr(lq_document_get_undo_name(editor->document), ==, "Reload World");
    editor_do(editor, "undo", NULL);
    g_assert_cmpuint(editor_find_node(editor, "Box"), !=, LQ_NONE);
}

static void test_first_light_brings_a_sky(Editor *editor) {
    write_model(editor);
    editor_open(editor, "fence.gltf");
    g_assert_true(lq_document_get_scene(editor->document)->has_studio_light);
    editor_do(editor, "add-light", "directional");
    g_assert_true(lq_world_get_environment(editor->document).sky);
    editor_do(editor, "undo", NULL);
    g_assert_true(lq_document_get_scene(editor->document)->has_studio_light);
}

static void test_casts_shadow(Editor *editor) {
    editor_do(editor, "new", NULL);
    editor_wait_for_tab(editor);
    editor_do(editor, "add-shape", "sphere");
    LQ_UI_WAIT_FOR(editor_find_row(editor, "Casts Shadow"));
    GtkWidget *row = editor_find_row(editor, "Casts Shadow");
    lq_ui_screenshot(GTK_WIDGET(editor->window), "casts-shadow");
    gtk_switch_set_active(GTK_SWITCH(lq_ui_find_type(row, GTK_TYPE_SWITCH)), FALSE);
    g_assert_false(lq_world_get_selected(editor->document)->casts_shadow);
    g_assert_null(lq_world_get_selected(editor->document)->light);
    editor_do(editor, "undo", NULL);
    g_assert_true(lq_world_get_selected(editor->document)->casts_shadow);
}

static void test_unread_format(Editor *editor) {
    g_free(lq_test_folder_write(&editor->folder, "card.usda", "#usda 1.0\n"));
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "card.usda");
    editor_do(editor, "place-model", NULL);
    answer("a USD scene", "cancel");
}

static const char *get_variant(Editor *editor) {
    const LqWorldFile *file = lq_document_get_scene(editor->document)->file;
    return file ? file->objects.items[0].variant : NULL;
}

static GtkDropDown *find_variants(Editor *editor) {
    LQ_UI_WAIT_FOR(editor_find_row(editor, "Material Variant"));
    return GTK_DROP_DOWN(
        lq_ui_find_type(editor_find_row(editor, "Material Variant"), GTK_TYPE_DROP_DOWN));
}

static void test_material_variant(Editor *editor) {
    g_autofree char *text = lq_test_json(
        "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'Sofa'}], 'extensions': "
        "{'KHR_materials_variants': {'variants': [{'name': 'Navy'}, {'name': 'Pale Pink'}]}}}");
    g_free(lq_test_folder_write(&editor->folder, "sofa.gltf", text));
    editor_open(editor, "sofa.gltf");
    editor_do(editor, "edit-environment", NULL);
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Sofa"));
    gtk_drop_down_set_selected(find_variants(editor), 2);
    LQ_UI_WAIT_FOR(g_strcmp0(get_variant(editor), "Pale Pink") == 0);
    LQ_UI_WAIT_FOR(editor_find_row(editor, "Casts Shadow"));
    lq_ui_screenshot(GTK_WIDGET(editor->window), "variant-row");
    g_assert_cmpuint(gtk_drop_down_get_selected(find_variants(editor)), ==, 2);
    gtk_drop_down_set_selected(find_variants(editor), 0);
    LQ_UI_WAIT_FOR(!get_variant(editor));

    editor_do(editor, "undo", NULL);
    g_assert_cmpstr(get_variant(editor), ==, "Pale Pink");
    LQ_UI_WAIT_FOR(gtk_drop_down_get_selected(find_variants(editor)) == 2);
    editor_do(editor, "undo", NULL);
    g_assert_null(lq_document_get_scene(editor->document)->file);
}

static void test_device_is_remembered(Editor *editor) {
    editor_open(editor, "walk.luseq.json");
    g_action_group_activate_action(lq_viewport_get_actions(editor->tab->viewport), "device",
                                   g_variant_new_string("cpu"));
    reopen(editor, "walk.luseq.json");
    g_autoptr(GVariant) state =
        g_action_group_get_action_state(lq_viewport_get_actions(editor->tab->viewport), "device");
    g_assert_cmpstr(g_variant_get_string(state, NULL), ==, "cpu");
    editor_wait_for_label(editor, "CPU");
    g_settings_reset(lq_preferences_get_default(), "device");
}

void add_world_tests(void) {
    editor_add_test("/world/device-is-remembered", test_device_is_remembered);
    editor_add_test("/world/casts-shadow", test_casts_shadow);
    editor_add_test("/world/material-variant", test_material_variant);
    editor_add_test("/world/unread-format", test_unread_format);
    editor_add_test("/world/first-light", test_first_light_brings_a_sky);
    editor_add_test("/world/build-from-nothing", test_build_from_nothing);
    editor_add_test("/world/gltf-becomes-a-world", test_gltf_becomes_a_world);
    editor_add_test("/world/apply-pose", test_apply_pose);
    editor_add_test("/world/parent-duplicate-delete", test_parent_duplicate_delete);
    editor_add_test("/world/unusable-model", test_unusable_model);
    editor_add_test("/world/conversion-warns", test_conversion_warns);
    editor_add_test("/world/finds-textures", test_finds_textures);
    editor_add_test("/world/import-animation", test_import_animation);
    editor_add_test("/world/reload", test_reload);
}
