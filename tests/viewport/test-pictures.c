/* What the viewport shows, and when it draws. */

#include "overlays/palette.h"
#include "viewport-fixture.h"
#include "worker/view-renderer.h"

static const LqViewResult *get_result(Fixture *fixture) {
    return lq_render_worker_get_result(LQ_CANVAS(fixture->canvas)->worker);
}

static void assert_same_pixels(GdkTexture *texture, const LqImage *image) {
    gsize count = (gsize)image->width * image->height;
    g_assert_cmpint(gdk_texture_get_width(texture), ==, image->width);
    g_assert_cmpint(gdk_texture_get_height(texture), ==, image->height);
    g_autofree guint32 *shown = g_new(guint32, count);
    gdk_texture_download(texture, (guchar *)shown, lq_image_get_stride(image));
    const guint8 *rgba = image->pixels;
    for (gsize i = 0; i < count; i++, rgba += 4)
        g_assert_cmphex(shown[i] & 0xffffff, ==, rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

static void assert_is_a_default_render(Fixture *fixture, LqProfile profile) {
    g_autoptr(LqDevice) device = profile == LQ_PROFILE_PATHTRACED
                                     ? lq_device_open(profile, NULL, NULL)
                                     : lq_device_open_fastest(NULL);
    g_autoptr(LqRenderer) renderer =
        lq_renderer_new(device, lq_document_get_scene(fixture->document), NULL, NULL);
    LqRect frame = fixture_get_screen(fixture).rect;
    LqRenderSettings settings = lq_default_render_settings;
    settings.profile = profile;
    settings.width = (guint)frame.width * gtk_widget_get_scale_factor(fixture->canvas);
    settings.height = (guint)frame.height * gtk_widget_get_scale_factor(fixture->canvas);
    const LqFrame *posed = lq_transport_get_frame(fixture->document->transport);
    g_auto(LqRenderResult) result = {0};
    g_assert_true(
        lq_renderer_render(renderer, &(LqRenderRequest){posed}, &settings, &result, NULL));
    assert_same_pixels(get_result(fixture)->image.texture, result.display);
}

/* With GTK's OpenGL renderer, the picture is Vulkan's own memory, and equals the readback. */
static void test_stays_on_the_device(Fixture *fixture) {
    gboolean uses_gl = g_strcmp0(g_getenv("GSK_RENDERER"), "cairo") != 0;
    for (guint64 frame = 0; frame < 96; frame += 40) {
        lq_transport_set_frame_number(fixture->document->transport, frame);
        fixture_wait_idle(fixture);
        g_assert_cmpint(GDK_IS_GL_TEXTURE(get_result(fixture)->image.texture), ==, uses_gl);
        assert_is_a_default_render(fixture, LQ_PROFILE_RASTER);
        LqVec3 crate = {0, 2.0 * (double)frame / 96, 0};
        g_assert_true(fixture_shows_color(fixture, fixture_locate(fixture, crate), RED));
    }
}

static void test_refines_at_rest(Fixture *fixture) {
    fixture_set_output_size(fixture, 100, 1000);
    fixture_activate(fixture, "refine::converged");
    fixture_wait_idle(fixture);
    g_assert_true(fixture_says(fixture, "Converged, 64 of 64 samples"));
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-refined");
    assert_is_a_default_render(fixture, LQ_PROFILE_CONVERGED);

    /* Moving on while it samples leaves nothing of the time before. */
    fixture_activate(fixture, "refine::pathtraced");
    LQ_UI_WAIT_FOR(lq_render_worker_get_status(LQ_CANVAS(fixture->canvas)->worker).samples > 0);
    lq_transport_set_frame_number(fixture->document->transport, 20);
    g_assert_cmpuint(lq_render_worker_get_status(LQ_CANVAS(fixture->canvas)->worker).samples, ==,
                     0);
    fixture_wait_idle(fixture);
    assert_is_a_default_render(fixture, LQ_PROFILE_PATHTRACED);

    g_autoptr(GdkTexture) refined = g_object_ref(get_result(fixture)->image.texture);
    lq_selection_set_node(fixture->document->selection, fixture_find_node(fixture, "Crate"));
    fixture_wait_idle(fixture);
    g_assert_true(get_result(fixture)->image.texture == refined);
    fixture_activate(fixture, "refine::raster");
    fixture_wait_idle(fixture);
    g_assert_false(fixture_says(fixture, "samples"));
    assert_is_a_default_render(fixture, LQ_PROFILE_RASTER);
}

static void test_is_the_output(Fixture *fixture) {
    fixture_set_output_size(fixture, 500, 1000);
    lq_transport_set_frame_number(fixture->document->transport, 30);
    fixture_wait_idle(fixture);
    LqRect frame = fixture_get_screen(fixture).rect;
    g_assert_cmpfloat(frame.height, ==, 2 * frame.width);
    assert_is_a_default_render(fixture, LQ_PROFILE_RASTER);
    g_assert_true(
        fixture_shows_color(fixture, fixture_locate(fixture, (LqVec3){0, 0.625, 0}), RED));
    g_assert_true(fixture_shows_color(fixture, (LqPoint){frame.x, frame.y}, BLACK));
    g_assert_false(fixture_shows_color(fixture, (LqPoint){frame.x - 1, frame.y}, BLACK));
}

static void note_time(LqCanvas *canvas, GArray *ticks) {
    LqTick tick = lq_render_worker_get_result(canvas->worker)->request.snapshot.time.whole;
    if (tick != 0)
        g_array_append_val(ticks, tick);
}

static void test_newest_request_wins(Fixture *fixture) {
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(LqTick));
    gulong handler = g_signal_connect(fixture->canvas, "changed", G_CALLBACK(note_time), ticks);
    for (guint64 frame = 1; frame <= 50; frame++)
        lq_transport_set_frame_number(fixture->document->transport, frame);
    fixture_wait_idle(fixture);
    g_signal_handler_disconnect(fixture->canvas, handler);
    g_assert_cmpuint(ticks->len, >, 0);
    for (guint i = 0; i < ticks->len; i++)
        g_assert_cmpuint(g_array_index(ticks, LqTick, i), ==, 50);
    g_assert_cmpfloat(get_result(fixture)->image.downscale, ==, LQ_FULL_QUALITY);
}

static void test_draws_only_what_changed(Fixture *fixture) {
    g_autoptr(GdkTexture) image = g_object_ref(get_result(fixture)->image.texture);
    fixture_activate(fixture, "tool::rotate");
    lq_ui_move(fixture->canvas, 100, 100);
    g_assert_true(lq_viewport_is_idle(fixture->viewport));
    lq_selection_set_node(fixture->document->selection, fixture_find_node(fixture, "Crate"));
    fixture_wait_idle(fixture);
    g_assert_nonnull(get_result(fixture)->outline);
    g_assert_true(get_result(fixture)->image.texture == image);
}

static void test_coarse_then_sharp(Fixture *fixture) {
    LqViewResult *result = lq_view_result_new(&get_result(fixture)->request, 2, NULL);
    LqViewRenderer *renderer = lq_view_renderer_new(LQ_CANVAS(fixture->canvas)->rays);
    g_assert_true(
        lq_view_renderer_load(renderer, NULL, result->request.snapshot.scene, NULL, NULL));
    g_assert_true(lq_view_renderer_draw(renderer, result, NULL, NULL, NULL));
    g_assert_cmpint(gdk_texture_get_height(result->image.texture), ==,
                    (result->request.main.height + 1) / 2);
    LqViewResult *refined = lq_view_result_new(&result->request, LQ_FULL_QUALITY, result);
    g_assert_true(lq_view_renderer_draw(renderer, refined, NULL, NULL, NULL));
    g_assert_cmpint(gdk_texture_get_height(refined->image.texture), ==,
                    result->request.main.height);
    lq_view_result_free(refined);
    lq_view_result_free(result);
    lq_view_renderer_free(renderer);
}

static void test_preview_off(Fixture *fixture) {
    lq_transport_set_frame_number(fixture->document->transport, 72);
    LqPoint risen = fixture_locate(fixture, (LqVec3){0, 1.5, 0}),
            plain = fixture_locate(fixture, (LqVec3){0});
    g_assert_true(fixture_shows_color(fixture, risen, RED));
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(fixture->viewport), "Sequence preview"));
    g_assert_true(fixture_says(fixture, "Plain World"));
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-plain");
    g_assert_true(fixture_shows_color(fixture, plain, RED));
    g_assert_true(fixture_shows_color(fixture, risen, BLACK));
}

static void test_inset(Fixture *fixture) {
    fixture_detach(fixture);
    LqRect inset = lq_canvas_get_inset_rect(LQ_CANVAS(fixture->canvas));
    LqPoint middle = {inset.x + inset.width / 2, inset.y + inset.height / 2};
    g_assert_cmpfloat_with_epsilon(inset.width / inset.height, 16.0 / 9, 0.01);
    g_assert_true(fixture_shows_color(fixture, middle, RED));
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-free");
    fixture_activate(fixture, "show-inset");
    g_assert_false(fixture_shows_color(fixture, middle, RED));
    fixture_activate(fixture, "show-inset");
    lq_ui_click_at(fixture->canvas, middle.x, middle.y, GDK_BUTTON_PRIMARY);
    g_assert_false(lq_posing_is_detached(fixture->document->posing));
}

static void assert_toggles(Fixture *fixture, const char *action, LqPoint point) {
    gboolean was_black = fixture_shows_color(fixture, point, BLACK);
    fixture_activate(fixture, action);
    g_assert_cmpint(fixture_shows_color(fixture, point, BLACK), !=, was_black);
    fixture_activate(fixture, action);
}

static void test_overlays(Fixture *fixture) {
    LqRect frame = fixture_get_screen(fixture).rect;
    assert_toggles(fixture, "show-thirds", (LqPoint){frame.x + frame.width / 3, frame.y + 50});
    assert_toggles(fixture, "show-safe-areas",
                   (LqPoint){frame.x + frame.width * 0.035, frame.y + 50});
    fixture_detach(fixture);
    assert_toggles(fixture, "show-grid", fixture_locate(fixture, (LqVec3){-2, 0, 0}));
    assert_toggles(fixture, "show-icons", fixture_locate(fixture, (LqVec3){-3, 2, 0}));
    fixture_activate(fixture, "show-grid");
    assert_toggles(fixture, "show-paths", fixture_locate(fixture, (LqVec3){-4, -3, 0}));
    fixture_activate(fixture, "show-grid");
}

static void test_tool_bar(Fixture *fixture) {
    g_autoptr(GMenu) menu = lq_canvas_new_options_menu();
    guint count = 0;
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(menu)); i++) {
        g_autoptr(GMenuModel) section =
            g_menu_model_get_item_link(G_MENU_MODEL(menu), i, G_MENU_LINK_SECTION);
        for (int item = 0; item < g_menu_model_get_n_items(section); item++, count++) {
            g_autofree char *action = NULL;
            g_menu_model_get_item_attribute(section, item, G_MENU_ATTRIBUTE_ACTION, "s", &action);
            g_assert_true(g_action_group_has_action(lq_viewport_get_actions(fixture->viewport),
                                                    action + strlen("viewport.")));
        }
    }
    g_assert_cmpuint(count, ==, 10);
    lq_ui_click(lq_ui_find_tooltip(GTK_WIDGET(fixture->viewport), "Scale (3)"));
    g_assert_cmpint(LQ_CANVAS(fixture->canvas)->options.tool, ==, LQ_TOOL_SCALE);
    g_assert_true(gtk_widget_is_focus(fixture->canvas));
}

static void test_outline(Fixture *fixture) {
    LqPoint edge = fixture_locate(fixture, (LqVec3){-0.5, -0.2, 0.5});
    LqPoint outside = {edge.x - 1, edge.y}, inside = {edge.x + 2, edge.y};
    lq_selection_set_node(fixture->document->selection, fixture_find_node(fixture, "Crate"));
    g_assert_true(fixture_shows_color(fixture, outside, LQ_COLOR_SELECTED));
    g_assert_true(fixture_shows_color(fixture, inside, RED));
}

static void keep_result(GObject *source, GAsyncResult *answer, gpointer out) {
    *(GAsyncResult **)out = g_object_ref(answer);
}

static GdkTexture *draw_thumbnail(Fixture *fixture, LqTick tick, GCancellable *cancellable,
                                  GError **error) {
    g_autoptr(GAsyncResult) answer = NULL;
    lq_viewport_draw_thumbnail_async(fixture->viewport, lq_time_from_tick(tick), 72, cancellable,
                                     keep_result, &answer);
    LQ_UI_WAIT_FOR(answer);
    return lq_viewport_draw_thumbnail_finish(fixture->viewport, answer, error);
}

static void test_thumbnail(Fixture *fixture) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture = draw_thumbnail(fixture, 48, NULL, &error);
    g_assert_cmpint(gdk_texture_get_width(texture), ==, 128);
    /* The Crate is 1 m left, 1 m up and 8 m ahead, and the focal length is 85 pixels. */
    g_assert_cmpfloat(lq_ui_get_pixel(texture, 53, 25).red, ==, 1);
    g_assert_cmpfloat(lq_ui_get_pixel(texture, 64, 36).red, ==, 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(draw_thumbnail(fixture, 48, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_no_camera(Fixture *fixture) {
    LqCut cut = {"cut", "hero", .range = {0, 48}};
    g_autoptr(LqSequence) cut_short =
        lq_sequence_with(lq_document_get_accepted(fixture->document), LQ_PART_CUT, &cut);
    lq_document_propose(fixture->document, g_steal_pointer(&cut_short));
    lq_transport_set_frame_number(fixture->document->transport, 48);
    g_assert_true(fixture_says(fixture, "No camera covers this frame"));
    g_assert_true(fixture_shows_color(fixture, fixture_locate(fixture, (LqVec3){0, 1, 0}), RED));
    g_autoptr(GError) error = NULL;
    g_assert_null(draw_thumbnail(fixture, 48, NULL, &error));
    g_assert_error(error, LQ_ERROR, LQ_ERROR_INVALID);
}

/* A PNG that ends after its header can be measured, but not decoded. */
static LqProject load_damaged_texture(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_autofree char *gltf = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1},"
        " 'material': 0}]}], 'materials': [{'emissiveFactor': [1, 1, 1],"
        " 'emissiveTexture': {'index': 0}}], 'textures': [{'source': 0}], 'accessors': ["
        " {'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [0, 0, 0], 'max': [0, 0, 0]},"
        " {'componentType': 5126, 'count': 3, 'type': 'VEC2'}], 'images': [{'name': 'torn', 'uri':"
        " 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4'}]}");
    g_free(lq_test_folder_write(&folder, "torn.gltf", gltf));
    return lq_test_load_inline_in(&folder, "{'id': " ID(1) ", 'model': 'torn.gltf'}", "", "");
}

static void test_keeps_last_good_picture(Fixture *fixture) {
    g_auto(LqProject) damaged = load_damaged_texture();
    LqPoint crate = fixture_locate(fixture, (LqVec3){0});
    lq_document_commit_world(fixture->document, "Damage",
                             lq_sequence_ref(lq_document_get_accepted(fixture->document)),
                             damaged.scene);
    g_assert_true(fixture_shows_color(fixture, crate, RED));
    g_assert_true(fixture_says(fixture, "torn"));
    lq_ui_screenshot(GTK_WIDGET(fixture->viewport), "viewport-failure");
    lq_document_undo(fixture->document);
    fixture_wait_idle(fixture);
    g_assert_false(fixture_says(fixture, "torn"));
}

static void test_follows_the_world(Fixture *fixture) {
    g_auto(LqProject) other = lq_test_load_inline(
        "{'id': " ID(1) ", 'shape': 'box', 'material': {'base_color': [0, 1, 0], 'unlit': true}}",
        "", "");
    lq_document_commit_world(fixture->document, "Paint",
                             lq_sequence_ref(lq_document_get_accepted(fixture->document)),
                             other.scene);
    g_assert_true(
        fixture_shows_color(fixture, fixture_locate(fixture, (LqVec3){0}), (GdkRGBA){0, 1, 0, 1}));
}

static void test_no_device(void) {
    g_autofree char *device = g_strdup(g_getenv("LUSEQ_DEVICE"));
    g_setenv("LUSEQ_DEVICE", "abacus", TRUE);
    Fixture fixture = fixture_open();
    fixture_wait_idle(&fixture);
    g_assert_true(fixture_says(&fixture, "abacus"));
    g_setenv("LUSEQ_DEVICE", device ? device : "", TRUE);
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(fixture.viewport), "Try Again"));
    g_assert_true(fixture_shows_color(&fixture, fixture_locate(&fixture, (LqVec3){0}), RED));
    g_assert_false(fixture_says(&fixture, "abacus"));
    fixture_close(&fixture);
}

static void test_device_choice(void) {
    g_autofree char *device = g_strdup(g_getenv("LUSEQ_DEVICE"));
    g_setenv("LUSEQ_DEVICE", "llvmpipe", TRUE);
    Fixture fixture = fixture_open();
    fixture_wait_idle(&fixture);
    g_assert_true(fixture_says(&fixture, "Vulkan"));
    g_autoptr(GdkTexture) before = g_object_ref(get_result(&fixture)->image.texture);

    fixture_activate(&fixture, "device::cpu");
    fixture_wait_idle(&fixture);
    g_assert_true(fixture_says(&fixture, "CPU") && !fixture_says(&fixture, "Vulkan"));
    g_assert_true(get_result(&fixture)->image.texture != before);
    g_setenv("LUSEQ_DEVICE", "cpu", TRUE);
    assert_is_a_default_render(&fixture, LQ_PROFILE_RASTER);

    g_autoptr(LqDevice) gpu = lq_device_open(LQ_PROFILE_RASTER, "gpu", NULL);
    fixture_activate(&fixture, "device::gpu");
    fixture_wait_idle(&fixture);
    g_assert_true(fixture_says(&fixture, gpu ? "GPU" : "choose CPU"));
    lq_ui_screenshot(GTK_WIDGET(fixture.window), "gpu-chosen");
    fixture_close(&fixture);
    g_setenv("LUSEQ_DEVICE", device ? device : "", TRUE);
}

static void test_closed_while_loading(void) {
    Fixture fixture = fixture_open();
    g_autoptr(GAsyncResult) answer = NULL;
    lq_transport_set_frame_number(fixture.document->transport, 1);
    lq_viewport_draw_thumbnail_async(fixture.viewport, lq_time_from_tick(0), 72, NULL, keep_result,
                                     &answer);
    gtk_window_set_child(fixture.window, NULL);
    LQ_UI_WAIT_FOR(answer);
    g_autoptr(GError) error = NULL;
    g_assert_null(lq_viewport_draw_thumbnail_finish(fixture.viewport, answer, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_object(&answer);
    fixture_close(&fixture);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    g_test_add_func("/pictures/no-device", test_no_device);
    g_test_add_func("/pictures/device-choice", test_device_choice);
    g_test_add_func("/pictures/closed-while-loading", test_closed_while_loading);
    fixture_add_test("/pictures/is-the-output", test_is_the_output);
    fixture_add_test("/pictures/stays-on-the-device", test_stays_on_the_device);
    fixture_add_test("/pictures/refines-at-rest", test_refines_at_rest);
    fixture_add_test("/pictures/newest-request-wins", test_newest_request_wins);
    fixture_add_test("/pictures/draws-only-what-changed", test_draws_only_what_changed);
    fixture_add_test("/pictures/coarse-then-sharp", test_coarse_then_sharp);
    fixture_add_test("/pictures/preview-off", test_preview_off);
    fixture_add_test("/pictures/inset", test_inset);
    fixture_add_test("/pictures/overlays", test_overlays);
    fixture_add_test("/pictures/tool-bar", test_tool_bar);
    fixture_add_test("/pictures/outline", test_outline);
    fixture_add_test("/pictures/thumbnail", test_thumbnail);
    fixture_add_test("/pictures/no-camera", test_no_camera);
    fixture_add_test("/pictures/keeps-last-good-picture", test_keeps_last_good_picture);
    fixture_add_test("/pictures/follows-the-world", test_follows_the_world);
    return fixture_run_tests();
}
