#include "fixture.h"

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_shot_law_tests();
    add_time_tests();
    add_file_tests();
    add_curve_tests();
    add_camera_tests();
    add_cut_tests();
    add_clip_tests();
    add_rail_tests();
    add_nesting_tests();
    add_event_tests();
    add_refusal_tests();
    add_message_tests();
    add_limit_tests();
    add_cooked_tests();
    add_following_tests();
    add_law_tests();
    return g_test_run();
}
