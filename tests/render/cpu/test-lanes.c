/* The functions of shading/simd-math.h against libm, within the errors that it states. */
#include "shading/simd-math.h"

#define STEPS 1000000

/* STEPS + 1 values from `low` to `high`. */
static float get_step(int step, double low, double high) {
    return (float)(low + (high - low) * step / STEPS);
}

static double get_half_ulp(double value) {
    return ldexp(1, ilogb(value) - FLT_MANT_DIG);
}

static void test_log2(void) {
    double worst = 0;
    for (int i = 0; i <= STEPS; i++) {
        const float values[] = {get_step(i, 0.5, 2), exp2f(get_step(i, -126, 127))};
        for (guint j = 0; j < G_N_ELEMENTS(values); j++) {
            double expected = log2((double)values[j]);
            double error = fabs(lq_floats_log2(LQ_FLOATS(values[j]))[0] - expected);
            worst = fmax(worst, error - get_half_ulp(fmax(fabs(expected), FLT_MIN)));
        }
    }
    g_assert_cmpfloat(worst, <=, 2e-7);
}

static void test_exp2(void) {
    double worst = 0;
    for (int i = 0; i <= STEPS; i++) {
        const float values[] = {get_step(i, -1, 1), get_step(i, -100, 100)};
        for (guint j = 0; j < G_N_ELEMENTS(values); j++)
            worst = fmax(
                worst, fabs(lq_floats_exp2(LQ_FLOATS(values[j]))[0] / exp2((double)values[j]) - 1));
    }
    g_assert_cmpfloat(worst, <=, 3e-7);
}

static void test_atan2(void) {
    double worst = 0;
    for (int i = 0; i <= STEPS; i++) {
        float angle = get_step(i, -G_PI, G_PI), length = exp2f((float)(i % 81 - 40));
        float x = length * cosf(angle), y = length * sinf(angle);
        worst = fmax(worst, fabs(lq_floats_atan2(LQ_FLOATS(y), LQ_FLOATS(x))[0] -
                                 atan2((double)y, (double)x)));
    }
    g_assert_cmpfloat(worst, <=, 4e-7);
    g_assert_cmpfloat(lq_floats_atan2((LqFloats){0}, (LqFloats){0})[0], ==, 0);
}

static void test_encode_srgb(void) {
    double worst = 0;
    for (int i = 0; i <= STEPS; i++) {
        float light = powf(get_step(i, 0, 1), 2);
        double expected = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        worst = fmax(worst, fabs(lq_floats_encode_srgb(LQ_FLOATS(light))[0] - expected));
    }
    g_assert_cmpfloat(worst, <=, 7e-7);
}

static void test_decode_srgb(void) {
    for (int code = 0; code < 256; code++) {
        double x = code / 255.0;
        double expected = x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
        g_assert_cmpfloat(fabs(lq_floats_decode_srgb(LQ_FLOATS((float)code))[0] - expected), <=,
                          2e-6 * expected);
    }
}

static void test_floor(void) {
    const float wholes[] = {0, 1, 2, 3, 0x1p22F, 0x1p23F, 0x1p24F, 0x1p31F, 1e30F};
    for (guint i = 0; i < 2 * G_N_ELEMENTS(wholes); i++) {
        float x = i % 2 ? wholes[i / 2] : -wholes[i / 2];
        LqFloats near = {x, x + 0.5F, nextafterf(x, INFINITY), nextafterf(x, -INFINITY)};
        for (int lane = 0; lane < 4; lane++)
            g_assert_cmpfloat(lq_floats_floor(near)[lane], ==, floorf(near[lane]));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lanes/log2", test_log2);
    g_test_add_func("/lanes/exp2", test_exp2);
    g_test_add_func("/lanes/atan2", test_atan2);
    g_test_add_func("/lanes/encode-srgb", test_encode_srgb);
    g_test_add_func("/lanes/decode-srgb", test_decode_srgb);
    g_test_add_func("/lanes/floor", test_floor);
    return g_test_run();
}
