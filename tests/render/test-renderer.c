/* The renderer's promises: no history, edited scenes, threads, and clear refusals. */
#include "fixture.h"
#include "vulkan/device/vulkan-device.h"

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

static const char moving_objects[] =
    "{'id':'#1','rotation':[-0.5,0.3,0,0.8124038],'light':{'type':'directional','intensity':2}},"
    "{'id':'#2','translation':[1,2,1],'light':{'type':'point','intensity':3}},"
    "{'id':'#3','shape':'plane','scale':[30,1,30]},"
    "{'id':'#4','shape':'box','translation':[-1,0.5,0]},"
    "{'id':'#5','shape':'sphere','translation':[0,0.5,-1]},"
    "{'id':'#6','model':'square.gltf','translation':[1,0.5,0],'scale':[0.3,0.3,1]}";
static const char movement[] =
    "'bindings':[{'id':'a','kind':'object','object':'#4'},{'id':'b','kind':'object','object':'#5'},"
    "{'id':'c','kind':'node','object':'#6','node':['Square']}],"
    "'tracks':[{'id':'t','binding':'a','channel':'translation','keys':["
    "{'tick':0,'value':[-1,0.5,0]},{'tick':4,'value':[0.5,0.5,0.7]}]},"
    "{'id':'v','binding':'b','channel':'visible','keys':["
    "{'tick':0,'value':true},{'tick':2,'value':false}]},"
    "{'id':'m','binding':'c','channel':'morph.0','keys':[{'tick':0,'value':0},{'tick':4,'value':1}]"
    "}]";

static void draw_frame(Fixture *fixture, guint frame, guint size, gboolean shadows) {
    fixture->settings.width = fixture->settings.height = size;
    fixture->settings.shadows = shadows;
    fixture_look(fixture, (LqVec3){frame * 0.4 - 1, 2, 3}, (LqVec3){0});
    fixture_seek(fixture, frame);
    fixture_draw(fixture);
}

static void test_no_history(void) {
    g_auto(Fixture) fixture = fixture_new();
    fixture.view.lens.projection = LQ_PROJECTION_PERSPECTIVE;
    fixture_write_square(
        &fixture, "square.gltf",
        (Square){.primitive = "'targets':[{'POSITION':0}]", .node = "'name':'Square'"});
    g_autoptr(GPtrArray) alone = g_ptr_array_new_with_free_func((GDestroyNotify)lq_image_unref);
    for (guint frame = 0; frame < 4; frame++) {
        fixture_open(&fixture, "", moving_objects, movement);
        draw_frame(&fixture, frame, 96, TRUE);
        g_ptr_array_add(alone, lq_image_ref(fixture.image));
    }
    g_assert_false(images_equal(alone->pdata[0], alone->pdata[1]));
    const guint order[] = {2, 0, 1, 3, 3, 1, 0};
    for (guint i = 0; i < G_N_ELEMENTS(order); i++) {
        if (i % 3 == 1)
            draw_frame(&fixture, 4, 30 + 40 * i, i > 1);
        draw_frame(&fixture, order[i], 96, TRUE);
        g_assert_true(images_equal(fixture.image, alone->pdata[order[i]]));
    }
}

static void count_calls(gpointer calls, guint done, guint total) {
    g_assert_cmpuint(done, ==, ++*(guint *)calls);
    g_assert_cmpuint(done, <=, total);
}

static void test_edited_scene_keeps_uploads(void) {
    g_auto(Fixture) fixture = fixture_new();
    g_autoptr(GError) error = NULL;
    fixture_write_png(&fixture, 0, 1, 1, (guint8[]){255, 0, 0, 255});
    fixture_write_square(&fixture, "square.gltf",
                         (Square){TEXTURED ",'extensions':{'KHR_materials_unlit':{}}", 1});
    fixture_load(&fixture, "", "{'id':'#1','model':'square.gltf'}", NULL);
    guint calls = 0;
    fixture.renderer = lq_renderer_new(fixture_get_device(), fixture.project.scene,
                                       &(LqMonitor){count_calls, &calls}, &error);
    g_assert_cmpuint(calls, ==, 1);

    const LqScene *scene = fixture.project.scene;
    LqObject moved = scene->file->objects.items[0];
    moved.local.translation.x = 1;
    g_autoptr(LqWorldFile) file = lq_world_file_with(scene->file, &moved);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqScene) edited = lq_scene_new_from_file(file, scene, source, NULL, problems);
    g_autoptr(LqPlan) plan =
        lq_plan_prepare(edited->world, fixture.project.sequence, &lq_default_limits, problems);
    g_assert_true(
        lq_renderer_set_scene(fixture.renderer, edited, &(LqMonitor){count_calls, &calls}, &error));
    g_assert_cmpuint(calls, ==, 1);
    lq_frame_free(fixture.frame);
    fixture.frame = lq_frame_new(plan);
    fixture_draw(&fixture);
    lq_assert_vec3(fixture_find_centroid(&fixture), (LqVec3){12, 8, 128}, 0.01);
}

static void cancel(gpointer cancellable, guint done, guint total) {
    g_cancellable_cancel(cancellable);
}

static void test_cancelled_swap_keeps_the_scene(void) {
    g_auto(Fixture) fixture = fixture_new();
    g_auto(Fixture) other = fixture_new();
    fixture_show_square(&fixture, (Square){"'emissiveFactor':[0,1,0]"}, "", NULL);
    fixture_write_png(&other, 0, 1, 1, (guint8[]){255, 0, 0, 255});
    fixture_write_png(&other, 1, 1, 1, (guint8[]){0, 0, 255, 255});
    fixture_write_square(&other, "square.gltf",
                         (Square){TEXTURED ",'emissiveTexture':{'index':1}", 2});
    fixture_load(&other, "", "{'id':'#1','model':'square.gltf'}", NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(lq_renderer_set_scene(fixture.renderer, other.project.scene,
                                         &(LqMonitor){cancel, cancellable, cancellable}, &error));
    g_assert_cmpint(lq_error_get_code(error), ==, LQ_ERROR_CANCELLED);
    fixture_draw(&fixture);
    lq_assert_vec3(fixture_get_light(&fixture, 8, 8), (LqVec3){0, 1, 0}, 0);
}

static gpointer cancel_soon(gpointer cancellable) {
    g_usleep(g_test_rand_int_range(0, 30000));
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* Wherever a drawing is abandoned, the shadow maps that it leaves are right. */
static void test_abandoned_drawing_leaves_no_trace(void) {
    const char *objects = "{'id':'#1','shape':'box','scale':[40,0.1,40]},"
                          "{'id':'#2','shape':'sphere','translation':[0,1,0]},"
                          "{'id':'#3','rotation':[-0.6,0,0,0.8],'light':{'type':'directional'}}";
    g_auto(Fixture) calm = fixture_new();
    g_auto(Fixture) hasty = fixture_new();
    Fixture *studios[] = {&calm, &hasty};
    for (guint i = 0; i < 2; i++) {
        fixture_open(studios[i], "", objects, NULL);
        studios[i]->view.lens = lq_default_lens;
        studios[i]->settings = lq_default_render_settings;
        studios[i]->settings.width = studios[i]->settings.height = 256;
    }
    for (int step = 0; step < 4; step++) {
        fixture_look(&calm, (LqVec3){2.0 * step - 3, 1.5, 1}, (LqVec3){0, 0.5, 0});
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
        LqRenderRequest request = {hasty.frame, &calm.view, .monitor.cancellable = cancellable,
                                   .is_urgent = TRUE};
        g_auto(LqRenderResult) abandoned = {0};
        lq_renderer_render(hasty.renderer, &request, &hasty.settings, &abandoned, NULL);
        g_thread_join(thread);

        request.monitor.cancellable = NULL;
        g_auto(LqRenderResult) result = {0};
        g_assert_true(lq_renderer_render(hasty.renderer, &request, &hasty.settings, &result, NULL));
        fixture_draw(&calm);
        g_assert_cmpmem(result.display->pixels, 4 * 256 * 256, calm.image->pixels, 4 * 256 * 256);
    }
}

/* 16 MiB, which passes through the staging buffer in bands. */
static void test_large_texture(void) {
    const guint size = 2047;
    g_auto(Fixture) fixture = fixture_new();
    g_autofree guint8 *texels = g_malloc((gsize)4 * size * size);
    for (gsize y = 0; y < size; y++)
        memset(texels + 4 * y * size, y < 1536 ? 0 : 255, (gsize)4 * size);
    fixture_write_png(&fixture, 0, size, size, texels);
    fixture_show_square(&fixture, (Square){TEXTURED ",'extensions':{'KHR_materials_unlit':{}}", 1},
                        "", NULL);
    lq_assert_vec3(fixture_find_centroid(&fixture), (LqVec3){8, 14, 64}, 0.01);
}

static gpointer draw_often(gpointer data) {
    for (int i = 0; i < 20; i++)
        fixture_draw(data);
    return NULL;
}

static void test_threads_share_a_device(void) {
    g_auto(Fixture) first = fixture_new();
    g_auto(Fixture) second = fixture_new();
    fixture_open(&first, "", "{'id':'#1','shape':'box','material':{'emissive':[1,0,0]}}", NULL);
    fixture_open(&second, "", "{'id':'#1','shape':'box','material':{'emissive':[0,0,1]}}", NULL);
    GThread *thread = g_thread_new("second", draw_often, &second);
    draw_often(&first);
    g_thread_join(thread);
    lq_assert_vec3(fixture_get_light(&first, 8, 8), (LqVec3){1, 0, 0}, 0);
    lq_assert_vec3(fixture_get_light(&second, 8, 8), (LqVec3){0, 0, 1}, 0);
}

static void assert_refusal(GError *error, LqErrorCode code, const char *words) {
    g_assert_error(error, LQ_ERROR, (int)code);
    g_assert_nonnull(strstr(error->message, words));
    g_error_free(error);
}

static void test_device_choice(void) {
    const char *name = fixture_get_device()->name;
    GError *error = NULL;
    g_autofree char *part = g_ascii_strup(name, 4);
    g_autoptr(LqDevice) by_name = lq_device_open(LQ_PROFILE_RASTER, part, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(by_name->name, ==, name);
    g_assert_null(lq_device_open(LQ_PROFILE_RASTER, "an abacus", &error));
    assert_refusal(error, LQ_ERROR_UNSUPPORTED, name);
}

static void test_lost_device_is_named(void) {
    GError *error = NULL;
    g_assert_false(lq_vulkan_check((LqVulkanDevice *)fixture_get_device(), VK_ERROR_DEVICE_LOST,
                                   "a call", &error));
    assert_refusal(error, LQ_ERROR_FAILED, fixture_get_device()->name);
}

static void test_limits(void) {
    g_auto(Fixture) fixture = fixture_new();
    const LqDevice *device = fixture_get_device();
    fixture_open(&fixture, "", "", NULL);
    fixture_draw(&fixture);
    LqRenderSettings settings = lq_default_render_settings;
    guint64 bytes = 0;
    GError *error = NULL;
    g_assert_true(lq_device_check_job(device, fixture.project.scene, &settings, &bytes, &error));
    /* Four samples, each of two colours and a depth; and three copies of the pixel. */
    g_assert_cmpuint(bytes, ==, (guint64)1280 * 720 * (4 * (2 * 8 + 4) + 3 * 4));
    settings.width = ((const LqVulkanDevice *)device)->max_image_size / 2 + 1;
    g_assert_false(lq_renderer_render(fixture.renderer,
                                      &(LqRenderRequest){fixture.frame, &fixture.view}, &settings,
                                      &(LqRenderResult){0}, &error));
    assert_refusal(g_steal_pointer(&error), LQ_ERROR_UNSUPPORTED, "too large");

    g_autoptr(GString) suns = g_string_new(NULL);
    for (int i = 1; i <= 9; i++)
        g_string_append_printf(suns, "%s{'id':'#%d','light':{'type':'directional'}}",
                               i > 1 ? "," : "", i);
    fixture_load(&fixture, "", suns->str, NULL);
    g_assert_false(
        lq_device_check_job(device, fixture.project.scene, &fixture.settings, &bytes, &error));
    assert_refusal(error, LQ_ERROR_UNSUPPORTED, "9 directional lights");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/renderer/no-history", test_no_history);
    g_test_add_func("/renderer/edited-scene-keeps-uploads", test_edited_scene_keeps_uploads);
    g_test_add_func("/renderer/cancelled-swap-keeps-the-scene",
                    test_cancelled_swap_keeps_the_scene);
    g_test_add_func("/renderer/abandoned-drawing", test_abandoned_drawing_leaves_no_trace);
    g_test_add_func("/renderer/large-texture", test_large_texture);
    g_test_add_func("/renderer/threads-share-a-device", test_threads_share_a_device);
    g_test_add_func("/renderer/device-choice", test_device_choice);
    g_test_add_func("/renderer/lost-device-is-named", test_lost_device_is_named);
    g_test_add_func("/renderer/limits", test_limits);
    return fixture_run_tests();
}
