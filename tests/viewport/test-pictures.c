/* What the viewport shows, and when it draws. */
#include "easel-private.h"
#include "painter.h"
#include "palette.h"
#include "rig.h"

static const LqShowing *get_showing(Rig *rig) {
    return lq_feed_get_showing(LQ_EASEL(rig->easel)->feed);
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

static void assert_is_a_default_render(Rig *rig, LqProfile profile) {
    g_autoptr(LqDevice) device = lq_device_open(profile, NULL, NULL);
    g_autoptr(LqRenderer) renderer =
        lq_renderer_new(device, lq_document_get_scene(rig->document), NULL, NULL);
    LqRect frame = rig_get_screen(rig).rect;
    LqRenderSettings settings = lq_default_render_settings;
    settings.profile = profile;
    settings.width = (guint)frame.width * gtk_widget_get_scale_factor(rig->easel);
    settings.height = (guint)frame.height * gtk_widget_get_scale_factor(rig->easel);
    const LqFrame *posed = lq_transport_get_frame(rig->document->transport);
    g_autoptr(LqImage) image =
        lq_renderer_draw(renderer, posed, &lq_frame_get_shot(posed)->view, &settings, NULL);
    assert_same_pixels(get_showing(rig)->picture.texture, image);
}

/* With GTK's OpenGL renderer, the picture is Vulkan's own memory, and equals the readback. */
static void test_stays_on_the_device(Rig *rig) {
    gboolean uses_gl = g_strcmp0(g_getenv("GSK_RENDERER"), "cairo") != 0;
    for (guint64 frame = 0; frame < 96; frame += 40) {
        lq_transport_set_frame_number(rig->document->transport, frame);
        rig_settle(rig);
        g_assert_cmpint(GDK_IS_GL_TEXTURE(get_showing(rig)->picture.texture), ==, uses_gl);
        assert_is_a_default_render(rig, LQ_PROFILE_RASTER);
        LqVec3 crate = {0, 2.0 * (double)frame / 96, 0};
        g_assert_true(rig_shows_color(rig, rig_locate(rig, crate), RED));
    }
}

static void test_refines_at_rest(Rig *rig) {
    lq_posing_set_aspect(rig->document->posing, 0.1);
    rig_activate(rig, "refine::converged");
    rig_settle(rig);
    g_assert_true(rig_says(rig, "Converged, 64 of 64 samples"));
    assert_is_a_default_render(rig, LQ_PROFILE_CONVERGED);

    /* Moving on while it samples leaves nothing of the time before. */
    rig_activate(rig, "refine::pathtraced");
    LQ_UI_WAIT_FOR(lq_easel_get_status(LQ_EASEL(rig->easel)).feed.samples > 0);
    lq_transport_set_frame_number(rig->document->transport, 20);
    g_assert_cmpuint(lq_easel_get_status(LQ_EASEL(rig->easel)).feed.samples, ==, 0);
    rig_settle(rig);
    assert_is_a_default_render(rig, LQ_PROFILE_PATHTRACED);

    g_autoptr(GdkTexture) refined = g_object_ref(get_showing(rig)->picture.texture);
    lq_selection_set_node(rig->document->selection, rig_find_node(rig, "Crate"));
    rig_settle(rig);
    g_assert_true(get_showing(rig)->picture.texture == refined);
    rig_activate(rig, "refine::raster");
    rig_settle(rig);
    g_assert_false(rig_says(rig, "samples"));
    assert_is_a_default_render(rig, LQ_PROFILE_RASTER);
}

static void test_is_the_output(Rig *rig) {
    lq_posing_set_aspect(rig->document->posing, 0.5);
    lq_transport_set_frame_number(rig->document->transport, 30);
    rig_settle(rig);
    LqRect frame = rig_get_screen(rig).rect;
    g_assert_cmpfloat(frame.height, ==, 2 * frame.width);
    assert_is_a_default_render(rig, LQ_PROFILE_RASTER);
    g_assert_true(rig_shows_color(rig, rig_locate(rig, (LqVec3){0, 0.625, 0}), RED));
    g_assert_true(rig_shows_color(rig, (LqPoint){frame.x, frame.y}, BLACK));
    g_assert_false(rig_shows_color(rig, (LqPoint){frame.x - 1, frame.y}, BLACK));
}

static void note_time(LqEasel *easel, GArray *ticks) {
    LqTick tick = lq_feed_get_showing(easel->feed)->order.moment.time.whole;
    if (tick != 0)
        g_array_append_val(ticks, tick);
}

static void test_newest_order_wins(Rig *rig) {
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(LqTick));
    gulong handler = g_signal_connect(rig->easel, "status-changed", G_CALLBACK(note_time), ticks);
    for (guint64 frame = 1; frame <= 50; frame++)
        lq_transport_set_frame_number(rig->document->transport, frame);
    rig_settle(rig);
    g_signal_handler_disconnect(rig->easel, handler);
    g_assert_cmpuint(ticks->len, >, 0);
    for (guint i = 0; i < ticks->len; i++)
        g_assert_cmpuint(g_array_index(ticks, LqTick, i), ==, 50);
    g_assert_cmpfloat(get_showing(rig)->picture.coarseness, ==, LQ_SHARP);
}

static void test_draws_only_what_changed(Rig *rig) {
    g_autoptr(GdkTexture) picture = g_object_ref(get_showing(rig)->picture.texture);
    rig_activate(rig, "tool::rotate");
    lq_ui_move(rig->easel, 100, 100);
    g_assert_true(lq_viewport_is_settled(rig->viewport));
    lq_selection_set_node(rig->document->selection, rig_find_node(rig, "Crate"));
    rig_settle(rig);
    g_assert_nonnull(get_showing(rig)->guides);
    g_assert_true(get_showing(rig)->picture.texture == picture);
}

static void test_coarse_then_sharp(Rig *rig) {
    LqShowing *showing = lq_showing_new(&get_showing(rig)->order, 2, NULL);
    LqPainter *painter = lq_painter_new(LQ_EASEL(rig->easel)->lender);
    g_assert_true(lq_painter_load(painter, showing->order.moment.scene, NULL, NULL, NULL, NULL));
    g_assert_true(lq_painter_finish_showing(painter, showing, NULL, NULL, NULL));
    g_assert_cmpint(gdk_texture_get_height(showing->picture.texture), ==,
                    (showing->order.main.height + 1) / 2);
    LqShowing *refined = lq_showing_new(&showing->order, LQ_SHARP, showing);
    g_assert_true(lq_painter_finish_showing(painter, refined, NULL, NULL, NULL));
    g_assert_cmpint(gdk_texture_get_height(refined->picture.texture), ==,
                    showing->order.main.height);
    lq_showing_free(refined);
    lq_showing_free(showing);
    lq_painter_free(painter);
}

static void test_preview_off(Rig *rig) {
    lq_transport_set_frame_number(rig->document->transport, 72);
    LqPoint risen = rig_locate(rig, (LqVec3){0, 1.5, 0}), plain = rig_locate(rig, (LqVec3){0});
    g_assert_true(rig_shows_color(rig, risen, RED));
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(rig->viewport), "Sequence preview"));
    g_assert_true(rig_says(rig, "Plain World"));
    g_assert_true(rig_shows_color(rig, plain, RED));
    g_assert_true(rig_shows_color(rig, risen, BLACK));
}

static void test_inset(Rig *rig) {
    rig_detach(rig);
    LqRect inset = lq_easel_get_inset_rect(LQ_EASEL(rig->easel));
    LqPoint middle = {inset.x + inset.width / 2, inset.y + inset.height / 2};
    g_assert_cmpfloat_with_epsilon(inset.width / inset.height, 16.0 / 9, 0.01);
    g_assert_true(rig_shows_color(rig, middle, RED));
    lq_ui_screenshot(GTK_WIDGET(rig->viewport), "viewport-free");
    rig_activate(rig, "show-inset");
    g_assert_false(rig_shows_color(rig, middle, RED));
    rig_activate(rig, "show-inset");
    lq_ui_click_at(rig->easel, middle.x, middle.y, GDK_BUTTON_PRIMARY);
    g_assert_false(lq_posing_is_detached(rig->document->posing));
}

static void assert_toggles(Rig *rig, const char *action, LqPoint point) {
    gboolean was_bare = rig_shows_color(rig, point, BLACK);
    rig_activate(rig, action);
    g_assert_cmpint(rig_shows_color(rig, point, BLACK), !=, was_bare);
    rig_activate(rig, action);
}

static void test_overlays(Rig *rig) {
    LqRect frame = rig_get_screen(rig).rect;
    assert_toggles(rig, "show-thirds", (LqPoint){frame.x + frame.width / 3, frame.y + 50});
    assert_toggles(rig, "show-safe-areas", (LqPoint){frame.x + frame.width * 0.035, frame.y + 50});
    rig_detach(rig);
    assert_toggles(rig, "show-grid", rig_locate(rig, (LqVec3){-2, 0, 0}));
    assert_toggles(rig, "show-icons", rig_locate(rig, (LqVec3){-3, 2, 0}));
    rig_activate(rig, "show-grid");
    assert_toggles(rig, "show-paths", rig_locate(rig, (LqVec3){-4, -3, 0}));
    rig_activate(rig, "show-grid");
}

static void test_outline(Rig *rig) {
    LqPoint edge = rig_locate(rig, (LqVec3){-0.5, -0.2, 0.5});
    LqPoint outside = {edge.x - 1, edge.y}, inside = {edge.x + 2, edge.y};
    lq_selection_set_node(rig->document->selection, rig_find_node(rig, "Crate"));
    g_assert_true(rig_shows_color(rig, outside, LQ_COLOR_SELECTED));
    g_assert_true(rig_shows_color(rig, inside, RED));
}

static void keep_result(GObject *source, GAsyncResult *result, gpointer out) {
    *(GAsyncResult **)out = g_object_ref(result);
}

static GdkTexture *draw_thumbnail(Rig *rig, LqTick tick, GCancellable *cancellable,
                                  GError **error) {
    g_autoptr(GAsyncResult) result = NULL;
    lq_viewport_draw_thumbnail_async(rig->viewport, lq_time_from_tick(tick), 72, cancellable,
                                     keep_result, &result);
    LQ_UI_WAIT_FOR(result);
    return lq_viewport_draw_thumbnail_finish(rig->viewport, result, error);
}

static void test_thumbnail(Rig *rig) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture = draw_thumbnail(rig, 48, NULL, &error);
    g_assert_cmpint(gdk_texture_get_width(texture), ==, 128);
    /* The Crate is 1 m left, 1 m up and 8 m ahead, and the focal length is 85 pixels. */
    g_assert_cmpfloat(lq_ui_get_pixel(texture, 53, 25).red, ==, 1);
    g_assert_cmpfloat(lq_ui_get_pixel(texture, 64, 36).red, ==, 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(draw_thumbnail(rig, 48, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_no_camera(Rig *rig) {
    LqCut cut = {"cut", "hero", .range = {0, 48}};
    g_autoptr(LqSequence) cut_short =
        lq_sequence_with(lq_document_get_accepted(rig->document), LQ_PART_CUT, &cut);
    lq_document_propose(rig->document, g_steal_pointer(&cut_short));
    lq_transport_set_frame_number(rig->document->transport, 48);
    g_assert_true(rig_says(rig, "No camera covers this frame"));
    g_assert_true(rig_shows_color(rig, rig_locate(rig, (LqVec3){0, 1, 0}), RED));
    g_autoptr(GError) error = NULL;
    g_assert_null(draw_thumbnail(rig, 48, NULL, &error));
    g_assert_error(error, LQ_ERROR, LQ_ERROR_INVALID);
}

/* A PNG that ends after its header can be measured, but not decoded. */
static LqProject stage_damaged_texture(void) {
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
    return lq_test_stage_in(&folder, "{'id': " ID(1) ", 'model': 'torn.gltf'}", "", "");
}

static void test_keeps_last_good_picture(Rig *rig) {
    g_auto(LqProject) damaged = stage_damaged_texture();
    LqPoint crate = rig_locate(rig, (LqVec3){0});
    lq_document_commit_both(rig->document, "Damage",
                            lq_sequence_ref(lq_document_get_accepted(rig->document)),
                            damaged.scene);
    g_assert_true(rig_shows_color(rig, crate, RED));
    g_assert_true(rig_says(rig, "torn"));
    lq_ui_screenshot(GTK_WIDGET(rig->viewport), "viewport-failure");
    lq_document_undo(rig->document);
    rig_settle(rig);
    g_assert_false(rig_says(rig, "torn"));
}

static void test_follows_the_world(Rig *rig) {
    g_auto(LqProject) other = lq_test_stage(
        "{'id': " ID(1) ", 'shape': 'box', 'material': {'base_color': [0, 1, 0], 'unlit': true}}",
        "", "");
    lq_document_commit_both(rig->document, "Paint",
                            lq_sequence_ref(lq_document_get_accepted(rig->document)), other.scene);
    g_assert_true(rig_shows_color(rig, rig_locate(rig, (LqVec3){0}), (GdkRGBA){0, 1, 0, 1}));
}

static void test_no_device(void) {
    g_autofree char *device = g_strdup(g_getenv("LUSEQ_DEVICE"));
    g_setenv("LUSEQ_DEVICE", "abacus", TRUE);
    Rig rig = rig_open();
    rig_settle(&rig);
    g_assert_true(rig_says(&rig, "abacus"));
    g_setenv("LUSEQ_DEVICE", device ? device : "0", TRUE);
    lq_ui_click(lq_ui_find_label(GTK_WIDGET(rig.viewport), "Try Again"));
    g_assert_true(rig_shows_color(&rig, rig_locate(&rig, (LqVec3){0}), RED));
    g_assert_false(rig_says(&rig, "abacus"));
    rig_close(&rig);
}

static void test_closed_while_loading(void) {
    Rig rig = rig_open();
    g_autoptr(GAsyncResult) result = NULL;
    lq_transport_set_frame_number(rig.document->transport, 1);
    lq_viewport_draw_thumbnail_async(rig.viewport, lq_time_from_tick(0), 72, NULL, keep_result,
                                     &result);
    gtk_window_set_child(rig.window, NULL);
    LQ_UI_WAIT_FOR(result);
    g_autoptr(GError) error = NULL;
    g_assert_null(lq_viewport_draw_thumbnail_finish(rig.viewport, result, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_object(&result);
    rig_close(&rig);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    g_test_add_func("/pictures/no-device", test_no_device);
    g_test_add_func("/pictures/closed-while-loading", test_closed_while_loading);
    rig_add_test("/pictures/is-the-output", test_is_the_output);
    rig_add_test("/pictures/stays-on-the-device", test_stays_on_the_device);
    rig_add_test("/pictures/refines-at-rest", test_refines_at_rest);
    rig_add_test("/pictures/newest-order-wins", test_newest_order_wins);
    rig_add_test("/pictures/draws-only-what-changed", test_draws_only_what_changed);
    rig_add_test("/pictures/coarse-then-sharp", test_coarse_then_sharp);
    rig_add_test("/pictures/preview-off", test_preview_off);
    rig_add_test("/pictures/inset", test_inset);
    rig_add_test("/pictures/overlays", test_overlays);
    rig_add_test("/pictures/outline", test_outline);
    rig_add_test("/pictures/thumbnail", test_thumbnail);
    rig_add_test("/pictures/no-camera", test_no_camera);
    rig_add_test("/pictures/keeps-last-good-picture", test_keeps_last_good_picture);
    rig_add_test("/pictures/follows-the-world", test_follows_the_world);
    return rig_run_tests();
}
