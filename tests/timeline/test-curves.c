/* The curve editor. */
#include "curves/curve-editor.h"
#include "timeline-fixture.h"

static LqPlot make_plot(Fixture *d) {
    return lq_curve_view_make_plot(lq_time_canvas_get_state(d->timeline->curves), d->timeline);
}

static void show_curves(Fixture *d, const char *row) {
    lq_timeline_select_row(d->timeline, lq_rows_find(d->timeline->rows, row));
    lq_ui_key("c");
    g_assert_true(gtk_widget_is_focus(d->timeline->curves));
    LQ_UI_WAIT_FOR(lq_ui_find_label(GTK_WIDGET(d->timeline), "Speed"));
}

static const LqPlotPoint *find_point(const LqPlot *plot, LqTick tick) {
    const LqPlotPoint *points = (const LqPlotPoint *)plot->points->data;
    for (guint i = 0; i < plot->points->len; i++)
        if (points[i].key && points[i].key->tick == tick)
            return &points[i];
    g_error("No key is plotted at tick %" PRIu64, tick);
}

static void test_drag_key(Fixture *d) {
    show_curves(d, "lane:walk");
    g_auto(LqPlot) plot = make_plot(d);
    g_assert_cmpfloat(find_point(&plot, FRAME(48))->x, ==, x_of(d, 48));
    lq_ui_drag(d->timeline->curves, x_of(d, 48), lq_plot_get_y(&plot, 4), x_of(d, 55),
               lq_plot_get_y(&plot, 7), GDK_BUTTON_PRIMARY);
    LqVec3 value = get_key(now(d), "walk", FRAME(55))->value.vec3;
    g_assert_cmpfloat_with_epsilon(value.x, 7, lq_plot_get_units_per_pixel(&plot));
    g_assert_true(value.y == 2 && value.z == 6);
    assert_one_step(d, "Move Keys");
}

/* Drags the outgoing handle of x, at frame 24, to a slope of 3 metres a second. */
static void tilt_handle(Fixture *d) {
    select_keys(d, KEYS({"walk", FRAME(24)}));
    g_auto(LqPlot) plot = make_plot(d);
    double x, y;
    g_assert_true(lq_plot_get_handle(&plot, find_point(&plot, FRAME(24)), 0, TRUE, &x, &y));
    lq_ui_drag(d->timeline->curves, x, y, x_of(d, 48), lq_plot_get_y(&plot, 5), GDK_BUTTON_PRIMARY);
    g_assert_cmpfloat_with_epsilon(get_key(now(d), "walk", FRAME(24))->out.vec3.x, 3, 0.05);
}

static void test_handles(Fixture *d) {
    show_curves(d, "lane:walk");
    tilt_handle(d);
    const LqKey *key = get_key(now(d), "walk", FRAME(24));
    g_assert_cmpint(key->tangents, ==, LQ_TANGENTS_JOINED);
    g_assert_cmpfloat_with_epsilon(key->out.vec3.z, -2, 1e-12);
    assert_one_step(d, "Change Tangents");

    lq_ui_key_down("ctrl");
    tilt_handle(d);
    lq_ui_key_up("ctrl");
    key = get_key(now(d), "walk", FRAME(24));
    g_assert_cmpint(key->tangents, ==, LQ_TANGENTS_BROKEN);
    g_assert_cmpfloat_with_epsilon(key->in.vec3.x, 2, 1e-12);
    act(d, "tangents(uint32 1)");
    g_assert_cmpint(get_key(now(d), "walk", FRAME(24))->tangents, ==, LQ_TANGENTS_FLAT);
}

static void test_refused_value(Fixture *d) {
    show_curves(d, "lane:shine");
    g_auto(LqPlot) plot = make_plot(d);
    lq_ui_drag(d->timeline->curves, x_of(d, 0), lq_plot_get_y(&plot, 20), x_of(d, 0),
               lq_plot_get_y(&plot, -1), GDK_BUTTON_PRIMARY);
    g_assert_true(now(d) == d->film.sequence);
    g_assert_true(d->timeline->hint.text && d->timeline->hint.is_refusal);
}

static void test_box(Fixture *d) {
    show_curves(d, "lane:walk");
    g_auto(LqPlot) plot = make_plot(d);
    lq_ui_drag(d->timeline->curves, x_of(d, 90), lq_plot_get_y(&plot, 5), x_of(d, 12),
               lq_plot_get_y(&plot, 9), GDK_BUTTON_PRIMARY);
    g_assert_cmpuint(count_selected(d), ==, 2);
    g_assert_true(lq_timeline_is_key_selected(d->timeline, "walk", FRAME(48)));
}

static void test_speed(Fixture *d) {
    select_keys(d, KEYS({"walk", 0}));
    act(d, "interpolation(uint32 2)");
    g_autoptr(GArray) speeds = lq_plot_camera_speed(d->timeline->rows->plan, &d->timeline->axis);
    const double *speed = (const double *)speeds->data;
    g_assert_cmpfloat_with_epsilon(speed[lround(x_of(d, 12) / LQ_PLOT_STEP)], sqrt(8), 1e-9);
    double length = lq_measured_path_get_length(lq_plan_find_path(d->timeline->rows->plan, "arc"));
    g_assert_cmpfloat_with_epsilon(speed[lround(x_of(d, 100) / LQ_PLOT_STEP)], length / 3, 1e-3);
    g_assert_true(isnan(speed[lround(x_of(d, 144) / LQ_PLOT_STEP)]));
}

void add_curve_tests(void) {
    fixture_add_test("/curves/drag-key", test_drag_key);
    fixture_add_test("/curves/handles", test_handles);
    fixture_add_test("/curves/refused-value", test_refused_value);
    fixture_add_test("/curves/box", test_box);
    fixture_add_test("/curves/speed", test_speed);
}
