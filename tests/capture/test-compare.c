/* luseq compare, on runs whose difference is known to the pixel. */
#include "compare/image-metrics.h"
#include "fixture.h"

#define JOB "render " SHOT " --frames 0:4"
#define BOTH "compare " CLEAN " " RUN

/* In RUN the marker is sRGB 188 in red, where CLEAN has 255. */
static LqTestFolder prepare(void) {
    LqTestFolder fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", JOB " --out clean");
    edit_file(&fixture, "sets/stage.world.json", "[1, 1, 1]", "[0.503, 1, 1]");
    lq_assert_call(&fixture, 0, "", JOB " --out out");
    return fixture;
}

static void test_figures(void) {
    g_auto(LqTestFolder) fixture = prepare();
    g_auto(LqCall) call = lq_call(&fixture, BOTH " --json --exact");
    double rmse = 67 / sqrt(112 * 8 * 3);
    lq_assert_ended(&call, 1, "stage.world.json is new or changed");
    lq_assert_json(call.out, "$.failed", "4");
    lq_assert_json(call.out, "$.frames[3].changed_pixels", "1");
    g_assert_cmpfloat(lq_test_query_number(call.out, "$.frames[3].worst_pixel[0]"), ==, 5);
    g_assert_cmpfloat(lq_test_query_number(call.out, "$.worst.max_error"), ==, 67);
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(call.out, "$.worst.rmse"), rmse, 1e-12);
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(call.out, "$.worst.psnr"),
                                   20 * log10(255 / rmse), 1e-9);
}

/* The RMSE is 1.2923, which is 45.90 dB. */
static void test_thresholds(void) {
    g_auto(LqTestFolder) fixture = prepare();
    lq_assert_call(&fixture, 0, "4 of 4 frames are identical", "compare " RUN " " RUN " --exact");
    lq_assert_call(&fixture, 1, "Outside tolerance", BOTH);
    const char *const pairs[][2] = {{"--max-error 67", "--max-error 66"},
                                    {"--max-rmse 1.3", "--max-rmse 1.29"},
                                    {"--min-psnr 45.9", "--min-psnr 46"},
                                    {"--min-ssim 0.9", "--min-ssim 1"}};
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
        lq_assert_call(&fixture, 0, "Within tolerance", BOTH " %s", pairs[i][0]);
        lq_assert_call(&fixture, 1, "Outside tolerance", BOTH " %s", pairs[i][1]);
    }
    lq_assert_call(&fixture, 2, "--max-rmse", BOTH " --max-rmse -1");
    lq_assert_call(&fixture, 2, "share no images", BOTH " --max-bias 1");
}

static void test_pairs_by_number(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", JOB " --out clean");
    lq_assert_call(&fixture, 0, "", JOB " --frames 1:9:2 --out out");
    lq_assert_call(&fixture, 0, "2 of 2 frames are identical", BOTH);
    lq_assert_call(&fixture, 0, "left out: 2", BOTH);
    lq_assert_call(&fixture, 1, "lacks frame 0", BOTH " --all");
    lq_assert_call(&fixture, 0, "", JOB " --frames 1:2 --passes depth --out part");
    lq_assert_call(&fixture, 1, "lacks the folder depth", "compare part/run-0001 " CLEAN " --all");
    lq_assert_call(&fixture, 0, "", JOB " --frames 1:2 --out part");
    lq_assert_call(&fixture, 0, "1 of 1 frames", "compare part/run-0002 " CLEAN " --all");
    lq_assert_call(&fixture, 0, "", JOB " --frames 4:5 --out out");
    lq_assert_call(&fixture, 2, "no frame number in common", "compare " CLEAN " out/run-0002");
    lq_assert_call(&fixture, 0, "", JOB " --size 8x8 --out out");
    lq_assert_call(&fixture, 2, "different sizes", "compare " CLEAN " out/run-0003");
}

static void test_notes_tell_what_moved(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", JOB " --out clean");
    edit_file(&fixture, "shot.luseq.json", "98.5", "50.5");
    lq_assert_call(&fixture, 0, "", JOB " --out out");
    g_auto(LqCall) call = lq_call(&fixture, BOTH " --exact");
    lq_assert_ended(&call, 1, "the World is posed differently: 3");
    g_assert_null(strstr(call.out, "the camera differs"));
    edit_file(&fixture, "shot.luseq.json", "[56, 0, 5]", "[56, 0, 6]");
    lq_assert_call(&fixture, 0, "", JOB " --out out");
    lq_assert_call(&fixture, 0, "the camera differs: 4", "compare " RUN " out/run-0002 --exact");
}

static void test_gaps_and_damage_fail(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", JOB " --out clean");
    shell(&fixture, "cp -r clean out && sed -i 4d " RUN "/frames.jsonl &&"
                    ": >" RUN "/frames/000001.png");
    g_auto(LqCall) call = lq_call(&fixture, BOTH " --max-error 255 --json");
    lq_assert_ended(&call, 1, "has not rendered it");
    lq_assert_json(call.out, "$.frames[*].ok", "true,false,true,false");
}

static void test_report(void) {
    g_auto(LqTestFolder) fixture = prepare();
    shell(&fixture, "mv " RUN " 'out/<img src=x onerror=\"f()\">&'");
    lq_assert_call(&fixture, 1, "",
                   "compare " CLEAN " 'out/<img src=x onerror=\"f()\">&' --html report.html");
    g_autofree char *page = lq_test_folder_read(&fixture, "report.html");
    g_assert_nonnull(strstr(page, "&lt;img src=x onerror=&quot;f()&quot;&gt;&amp;"));
    g_assert_null(strstr(page, "<img src=x"));
    g_assert_null(strstr(page, "<script"));
    g_assert_nonnull(strstr(page, "<svg"));
    g_assert_nonnull(strstr(page, "src='data:image/png;base64,"));
    g_assert_false(g_regex_match_simple("(src|href)=['\"](?!data:|#)", page, 0, 0));
}

static LqImage *make_pattern(guint step) {
    LqImage *image = lq_image_new(40, 30, 8, FALSE);
    guint8 *pixel = image->pixels;
    for (guint y = 0; y < 30; y++)
        for (guint x = 0; x < 40; x++)
            for (guint c = 0; c < 4; c++)
                *pixel++ = c == 3 ? 255 : (x * x + 5 * y + 40 * c) % 256 / step * step;
    return image;
}

/* From scikit-image's structural_similarity, with gaussian_weights, sigma 1.5, data_range 255 and
 * use_sample_covariance off. */
static void test_ssim(void) {
    g_autoptr(LqImage) fine = make_pattern(1), coarse = make_pattern(64);
    g_assert_cmpfloat_with_epsilon(lq_image_compare(fine, coarse).ssim, 0.892752969233, 1e-9);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compare/figures", test_figures);
    g_test_add_func("/compare/thresholds", test_thresholds);
    g_test_add_func("/compare/pairs-by-number", test_pairs_by_number);
    g_test_add_func("/compare/notes-tell-what-moved", test_notes_tell_what_moved);
    g_test_add_func("/compare/gaps-and-damage-fail", test_gaps_and_damage_fail);
    g_test_add_func("/compare/report", test_report);
    g_test_add_func("/compare/ssim", test_ssim);
    return g_test_run();
}
