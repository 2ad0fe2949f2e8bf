/* What is drawn. Set LUSEQ_SCREENSHOTS to keep the pictures. */
#include "edit/commands.h"
#include "edit/draft.h"
#include "image/srgb.h"
#include "style.h"
#include "timeline-fixture.h"

static void assert_color(GtkWidget *widget, double x, double y, GdkRGBA expected) {
    g_autoptr(GdkTexture) picture = lq_ui_capture(widget);
    GdkRGBA found = lq_ui_get_pixel(picture, (int)round(x), (int)y);
    g_assert_cmpfloat_with_epsilon(found.red, expected.red, 0.01);
    g_assert_cmpfloat_with_epsilon(found.green, expected.green, 0.01);
    g_assert_cmpfloat_with_epsilon(found.blue, expected.blue, 0.01);
}

static double get_luminance(GdkRGBA color) {
    return 0.2126 * lq_srgb_decode(color.red) + 0.7152 * lq_srgb_decode(color.green) +
           0.0722 * lq_srgb_decode(color.blue);
}

/* Judges the pixels alone, since the palette that drew them may be the wrong one. Keys must have
 * the contrast of 3:1 that WCAG asks of a control. */
static void assert_style(Fixture *d, gboolean is_dark) {
    /* The dope sheet is transparent, so only the window shows its background. */
    GtkWidget *window = GTK_WIDGET(d->window);
    graphene_point_t at = {(float)round(x_of(d, 72)), (float)y_of(d, "lane:walk")};
    g_assert_true(gtk_widget_compute_point(d->timeline->dope_sheet, window, &at, &at));
    g_autoptr(GdkTexture) picture = lq_ui_capture(window);
    double key = get_luminance(lq_ui_get_pixel(picture, (int)at.x, (int)at.y));
    double row = get_luminance(lq_ui_get_pixel(picture, (int)at.x - 20, (int)at.y - 6));
    g_test_message("The key's luminance is %g, and its row's %g", key, row);
    g_assert_true(is_dark ? row < 0.1 : row > 0.6);
    g_assert_cmpfloat((fmax(key, row) + 0.05) / (fmin(key, row) + 0.05), >=, 3);
}

static void look(Fixture *d, gboolean is_dark) {
    const char *style = is_dark ? "dark" : "light";
    GtkWidget *sheet = d->timeline->dope_sheet;
    select_keys(d, KEYS({"walk", FRAME(24)}, {"walk", FRAME(48)}));
    lq_transport_set_range(d->document->transport, &(LqRange){FRAME(12), FRAME(170)});
    seek(d, 40);
    assert_color(sheet, x_of(d, 72), y_of(d, "lane:walk"), lq_palette_get()->key);
    assert_color(sheet, x_of(d, 24), y_of(d, "lane:walk"), lq_palette_get()->selection);
    assert_color(sheet, x_of(d, 140), y_of(d, "rails:crane"),
                 lq_palette_get_part_color(lq_palette_get(), LQ_PART_RAIL));
    assert_style(d, is_dark);
    g_autofree char *rows = g_strconcat("rows-", style, NULL);
    lq_ui_screenshot(GTK_WIDGET(d->window), rows);
    act(d, "curves");
    act(d, "speed");
    act(d, "format::timecode");
    g_autofree char *curves = g_strconcat("curves-", style, NULL);
    lq_ui_screenshot(GTK_WIDGET(d->window), curves);
}

static void test_light(Fixture *d) {
    look(d, FALSE);
}

static void test_dark(Fixture *d) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       ADW_COLOR_SCHEME_FORCE_DARK);
    look(d, TRUE);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
}

/* Keys 4.5 px apart leave a slot of the painter empty now and then, which must not show. */
static void test_crowd_is_one_strip(Fixture *d) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) crowded = lq_sequence_ref(now(d));
    LqTick step = (LqTick)ceil(FRAME(1) * 4.5 / (x_of(d, 1) - x_of(d, 0)));
    for (LqTick tick = FRAME(80); tick < FRAME(160); tick += step)
        lq_edit_advance(&crowded, lq_edit_set_lane_key(crowded, "walk", lq_time_from_tick(tick),
                                                       lq_value_from_vec3((LqVec3){0}), problems));
    g_assert_true(lq_document_commit(d->document, "Crowd", g_steal_pointer(&crowded), problems));
    int y = (int)y_of(d, "lane:walk") - 2;
    g_autoptr(GdkTexture) picture = lq_ui_capture(d->timeline->dope_sheet);
    for (int x = (int)x_of(d, 90); x < (int)x_of(d, 150); x++)
        g_assert_cmpfloat_with_epsilon(lq_ui_get_pixel(picture, x, y).green,
                                       lq_palette_get()->key.green, 0.01);
}

static void test_bars(Fixture *d) {
    double y = y_of(d, "control_states:intro");
    assert_color(d->timeline->dope_sheet, x_of(d, 164), y,
                 lq_palette_get_part_color(lq_palette_get(), LQ_ITEM_CONTROL_STATE));
    assert_color(d->timeline->dope_sheet, x_of(d, 160), y_of(d, "gameplay_blends:intro"),
                 lq_palette_get_part_color(lq_palette_get(), LQ_PART_GAMEPLAY_BLEND));
    lq_ui_screenshot(GTK_WIDGET(d->window), "bars");
}

static void test_thumbnails_and_warnings(Fixture *d) {
    g_autoptr(GBytes) pixel = g_bytes_new_static("\xff\x00\xff", 3);
    g_autoptr(GdkTexture) picture = gdk_memory_texture_new(1, 1, GDK_MEMORY_R8G8B8, pixel, 3);
    lq_timeline_set_thumbnail(d->timeline, "one", GDK_PAINTABLE(picture));
    assert_color(d->timeline->dope_sheet, x_of(d, 0) + 18, y_of(d, "cuts:"), (GdkRGBA){1, 0, 1, 1});
    lq_timeline_set_warnings(d->timeline, &(LqTimelineWarning){{FRAME(50), FRAME(60)}, "Wall"}, 1);
    assert_color(d->timeline->ruler, x_of(d, 55), gtk_widget_get_height(d->timeline->ruler) - 2,
                 lq_palette_get()->warning);
}

/* Each kind of item has a popover, which fits a 720-pixel screen. */
static gpointer release(gpointer object) {
    g_object_unref(object);
    return NULL;
}

/* Too large for the theme's list of recent icons, so that the other thread has the last reference.
 */
static void test_icon_outlives_loading_thread(Fixture *d) {
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gdk_display_get_default());
    GtkIconPaintable *icon = gtk_icon_theme_lookup_icon(theme, "timeline-cut-symbolic", NULL, 512,
                                                        1, GTK_TEXT_DIR_LTR, 0);
    g_object_set_data(G_OBJECT(icon), "mark", theme);
    g_thread_join(g_thread_new("loader", release, icon));
    g_autoptr(GtkIconPaintable) again = gtk_icon_theme_lookup_icon(
        theme, "timeline-cut-symbolic", NULL, 512, 1, GTK_TEXT_DIR_LTR, 0);
    g_assert_true(g_object_get_data(G_OBJECT(again), "mark") == theme);
}

static void test_popovers(Fixture *d) {
    static const LqItem items[] = {{LQ_PART_BINDING, "hero"},
                                   {LQ_PART_TRACK, "follow"},
                                   {LQ_PART_CUT, "two"},
                                   {LQ_PART_RAIL, "crane"},
                                   {LQ_PART_SUBSEQUENCE, "opening"},
                                   {LQ_PART_GAMEPLAY_BLEND, "intro"},
                                   {LQ_PART_MARKER, "bell"},
                                   {LQ_ITEM_SEQUENCE},
                                   {LQ_ITEM_KEY, "walk", 240},
                                   {LQ_ITEM_CONTROL_STATE, "intro", 1}};
    for (guint i = 0; i < G_N_ELEMENTS(items); i++) {
        open_editor(d, items[i]);
        lq_ui_flush();
        g_assert_cmpint(gtk_widget_get_height(d->timeline->popover), <=, 480);
        g_assert_cmpint(gtk_widget_get_width(d->timeline->popover), <=, 460);
        lq_ui_assert_names(d->timeline->popover);
        g_autofree char *name = g_strdup_printf("popover-%u", i);
        lq_ui_screenshot(d->timeline->popover, name);
        gtk_popover_popdown(GTK_POPOVER(d->timeline->popover));
    }
}

void add_appearance_tests(void) {
    fixture_add_test("/appearance/light", test_light);
    fixture_add_test("/appearance/dark", test_dark);
    fixture_add_test("/appearance/crowd-is-one-strip", test_crowd_is_one_strip);
    fixture_add_test("/appearance/thumbnails-and-warnings", test_thumbnails_and_warnings);
    fixture_add_test("/appearance/bars", test_bars);
    fixture_add_test("/appearance/popovers", test_popovers);
    fixture_add_test("/appearance/icon-outlives-loading-thread", test_icon_outlives_loading_thread);
}
