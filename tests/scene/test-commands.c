/* luseq new and luseq import, as a user runs them. */
#include "model.h"

#include <sys/wait.h>

/* Runs `luseq` in the model's folder. Its messages must mention `words`. */
static void run(const Model *model, const char *arguments, int status, const char *words) {
    g_autofree char *line = g_strconcat("luseq ", arguments, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", 0);
    g_free(argv[0]);
    argv[0] = g_test_build_filename(G_TEST_BUILT, "src", "cli", "luseq", NULL);
    g_autofree char *said = NULL;
    int ended = 0;
    g_assert_true(g_spawn_sync(model->folder.path, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                               NULL, NULL, &said, &ended, NULL));
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status || !strstr(said, words))
        g_error("\"%s\" ended with %d, saying: %s", line, WEXITSTATUS(ended), said);
}

static const LqSequence *load(Model *model, const char *name) {
    g_autofree char *path = g_build_filename(model->folder.path, name, NULL);
    lq_project_clear(&model->project);
    lq_project_load(&model->project, model->source, path, NULL, NULL, model->problems);
    lq_assert_no_problems(model->problems);
    return model->project.sequence;
}

static void write_door(Model *model) {
    FLOATS(model, 1, 0, 2);
    FLOATS(model, 3, 0, 0, 0, 1, 0, 0);
    model_write(
        model, "door.glb",
        "'nodes': [{'name': 'Door'}], 'animations': [{'name': 'Open', 'samplers': [{'input':"
        "0, 'output': 1}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': "
        "'translation'}}]}]");
}

static void test_new(void) {
    g_auto(Model) model = model_new();
    write_door(&model);
    run(&model, "new door.glb -o a.json", 0, "frames 0 to 95");
    g_assert_cmpstr(load(&model, "a.json")->world.path, ==, "door.glb");
    run(&model, "new door.glb -o a.json --animation 0", 2, "--force");
    g_assert_cmpuint(load(&model, "a.json")->tracks.count, ==, 0);
    run(&model, "new door.glb -o a.json --animation Open --rate 30 --force", 0, "frames 0 to 59");
    g_assert_cmpuint(load(&model, "a.json")->tracks.count, ==, 1);

    run(&model, "new door.glb -o door.glb --force", 2, "the World itself");
    run(&model, "new door.glb -o b.json --animation Shut", 2, "0 \"Open\"");
    run(&model, "new gone.glb -o b.json", 2, "gone.glb");
    run(&model, "new door.glb", 2, "-o");
    model_write(&model, "t\xfcr.glb", "'nodes': [{}]");
    run(&model, "new t\xfcr.glb -o b.json", 2, "not UTF-8");
}

static void test_new_converts(void) {
    g_auto(Model) model = model_new();
    g_free(
        lq_test_folder_write(&model.folder, "in/part.stl",
                             "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                             "vertex 0 1 0\nendloop\nendfacet\nendsolid s\n"));
    run(&model, "new in/part.stl -o a.json", 0, "Converted");
    g_assert_cmpstr(load(&model, "a.json")->world.path, ==, "part.glb");
    lq_assert_vec3(get_primitive(model.project.scene, 0)->bounds.max, (LqVec3){1, 1, 0}, 0);

    g_free(lq_test_folder_write(&model.folder, "hut.obj",
                                "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    run(&model, "new hut.obj -o b.json", 0, "lost.mtl");
    g_free(lq_test_folder_write(&model.folder, "torn.ply", "ply\nformat ascii 1.0\n"));
    run(&model, "new torn.ply -o c.json", 2, "torn.ply: the file is cut short");
}

static void test_textures(void) {
    g_auto(Model) model = model_new();
    g_free(lq_test_folder_write(&model.folder, "a.mtl", "newmtl m\nmap_Kd t.png\n"));
    g_free(lq_test_folder_write(&model.folder, "a.obj",
                                "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    g_free(lq_test_folder_write(&model.folder, "library/wood/t.png", ""));
    model_add_png(&model, "library/wood/t.png");
    run(&model, "new a.obj -o a.json", 2, "--textures");
    run(&model, "new a.obj -o a.json --textures lost", 2, "lost is not a folder");
    run(&model, "new a.obj -o a.json --textures library", 0, "Converted");
    load(&model, "a.json");
    g_assert_cmpuint(model.project.scene->images.count, ==, 1);
    run(&model, "new a.obj -o b.json --optional-textures", 0, "\"t.png\" (map_Kd) is left out");

    g_free(lq_test_folder_write(&model.folder, "a.mtl", "newmtl m\nmap_Kd t.png\ndecal d.png\n"));
    model_add_png(&model, "d.png");
    run(&model, "new a.obj -o c.json --textures library", 3, "--optional-textures");
    run(&model, "new a.obj -o c.json --textures library --optional-textures", 0,
        "\"d.png\" (decal) is left out");
    load(&model, "c.json");
    g_assert_cmpuint(model.project.scene->images.count, ==, 1);
}

static void test_import(void) {
    g_auto(Model) model = model_new();
    write_door(&model);
    run(&model, "new door.glb -o a.json", 0, "");
    run(&model, "import a.json door.glb --start 72", 0, "lasts 5 s instead of 4 s");
    g_assert_cmpuint(load(&model, "a.json")->range.end, ==, 5ULL * LQ_DEFAULT_TICKS_PER_SECOND);
    run(&model, "import a.json door.glb", 2, "--replace");
    run(&model, "import a.json door.glb --replace -o b.json", 0, "b.json");
    g_assert_cmpuint(load(&model, "b.json")->tracks.items[0]->keys.items[0].tick, ==, 0);
    g_assert_cmpuint(load(&model, "a.json")->tracks.items[0]->keys.items[0].tick, ==,
                     3ULL * LQ_DEFAULT_TICKS_PER_SECOND);
    run(&model, "import a.json b.json", 2, "--format");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/commands/new", test_new);
    g_test_add_func("/commands/new-converts", test_new_converts);
    g_test_add_func("/commands/textures", test_textures);
    g_test_add_func("/commands/import", test_import);
    return g_test_run();
}
