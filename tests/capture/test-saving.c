/* What a command that edits a sequence does to the user's file. */
#include "fixture.h"

#define FILE_NAME "shot.luseq.json"
#define KEY "eye lens.near --value 0.25"

static void test_through_a_link(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "mkdir away && ln -s ../" FILE_NAME " away/link.luseq.json");
    lq_assert_call(&fixture, 0, "", "key away/link.luseq.json " KEY);
    shell(&fixture, "test -L away/link.luseq.json && grep -q 0.25 " FILE_NAME);
    lq_assert_call(&fixture, 0, "", "check " FILE_NAME);
}

static void test_permissions(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    shell(&fixture, "chmod 444 " FILE_NAME " && cp " FILE_NAME " before");
    lq_assert_call(&fixture, 1, FILE_NAME " could not be written", "key " FILE_NAME " " KEY);
    shell(&fixture, "cmp before " FILE_NAME " && chmod 662 " FILE_NAME);
    lq_assert_call(&fixture, 0, "", "key " FILE_NAME " " KEY);
    shell(&fixture, "test $(stat -c %a " FILE_NAME ") = 662");
}

static void test_at_once(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    LqCall calls[8];
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] = lq_call_start(&fixture, "key " FILE_NAME " " KEY " --at %u", i);
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_auto(LqCall) call = calls[i];
        lq_call_wait(&call);
        lq_assert_ended(&call, 0, "");
    }
    shell(&fixture, "test $(grep -c '\"value\": 0.25' " FILE_NAME ") = 8");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saving/through-a-link", test_through_a_link);
    g_test_add_func("/saving/permissions", test_permissions);
    g_test_add_func("/saving/at-once", test_at_once);
    return g_test_run();
}
