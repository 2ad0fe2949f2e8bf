#include "inline-project.h"

LqProject lq_test_load_inline_in(const LqTestFolder *folder, const char *objects,
                                 const char *bindings, const char *members) {
    g_autofree char *world =
        lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': %s, 'objects': [%s],"
                     " 'environment': {'background': [0, 0, 0], 'ambient': [0.5, 0.5, 0.5]}}",
                     ID(0), objects);
    g_autofree char *sequence = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': %s, 'world': {'path': 'a.world.json'},"
        " 'ticks_per_second': 24, 'rate': 24, 'range': [0, 96], 'bindings':"
        " [{'id': 'hero', 'kind': 'camera', 'base': {'translation': [0, 0, 10]}}%s%s]%s%s}",
        ID(f), *bindings ? "," : "", bindings, *members ? "," : "", members);
    g_free(lq_test_folder_write(folder, "a.world.json", world));
    g_autofree char *path = lq_test_folder_write(folder, "a.luseq.json", sequence);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqProject project = {0};
    lq_project_load(&project, source, path, NULL, NULL, problems);
    lq_assert_no_problems(problems);
    return project;
}

LqProject lq_test_load_inline(const char *objects, const char *bindings, const char *members) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    return lq_test_load_inline_in(&folder, objects, bindings, members);
}

LqFrame *lq_test_sample(const LqProject *project, LqTick tick) {
    LqFrame *frame = lq_frame_new(project->plan);
    g_assert_true(lq_frame_sample(frame, lq_time_from_tick(tick)));
    return frame;
}

guint lq_test_find_node(const LqScene *scene, const char *name) {
    for (guint i = 0; i < scene->world->nodes.count; i++)
        if (g_strcmp0(scene->world->nodes.items[i].name, name) == 0)
            return i;
    g_error("No node is called %s", name);
}
