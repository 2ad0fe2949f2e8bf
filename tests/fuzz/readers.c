/* A libFuzzer target for each reader; LUSEQ_FUZZ_READER names which.
 *
 * An input is the reader's main file, followed by any others that it may ask for, each after a
 * form feed, its name and a line feed. */
#include "convert.h"
#include "cooked/cooked.h"
#include "eval/frame-json.h"
#include "exchange.h"
#include "importer.h"
#include "model/sequence-file.h"
#include "status.h"
#include "verify.h"

#define SEPARATOR "\n\f"
#define EMPTY_WORLD                                                                                \
    "{\"format\": \"luseq.world\", \"version\": 1, \"id\": "                                       \
    "\"00000000-0000-4000-8000-000000000001\"}"

typedef struct {
    const char *name, *main_file;
    void (*read)(LqSource *source, const char *path, LqProblems *problems);
} Reader;

static const Reader *reader;
static GHashTable *files; /* of GBytes, by base name */

static GBytes *serve(gpointer data, const char *path, gsize limit, GError **error) {
    GBytes *bytes = g_hash_table_lookup(files, strrchr(path, '/') + 1);
    if (bytes && g_bytes_get_size(bytes) <= limit)
        return g_bytes_ref(bytes);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No such file");
    return NULL;
}

static void add_file(char *name, const void *data, gsize size) {
    g_hash_table_insert(files, name, g_bytes_new(data, size));
}

static void unpack(const char *data, const char *end) {
    char *name = g_strdup(reader->main_file);
    for (;;) {
        const char *stop = memmem(data, end - data, SEPARATOR, strlen(SEPARATOR));
        const char *title = stop ? stop + strlen(SEPARATOR) : end;
        const char *next = memchr(title, '\n', end - title);
        add_file(name, data, (next ? stop : end) - data);
        if (!next)
            return;
        name = g_strndup(title, next - title);
        data = next + 1;
    }
}

/* What prepares must sample, and print. */
static void play(const LqPlan *plan, LqProblems *problems) {
    const LqSequence *sequence = lq_plan_get_sequence(plan);
    LqClock clock = {sequence->range.start, sequence->ticks_per_second, sequence->rate};
    LqFrameRange frames;
    if (!lq_plan_get_default_frames(plan, &clock, &frames, problems) ||
        !lq_plan_check_frames(plan, &clock, frames, problems))
        return;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i <= 4; i++) {
        guint64 number = (frames.end - 1) / 4 * i;
        g_assert_true(lq_frame_sample_number(frame, &clock, number));
        lq_frame_write_line(frame, &clock, number, lines);
    }
}

static void read_sequence(LqSource *source, const char *path, LqProblems *problems) {
    g_auto(LqProject) project = {0};
    if (!lq_project_load(&project, source, path, NULL, NULL, problems))
        return;
    play(project.plan, problems);
    g_bytes_unref(lq_sequence_serialize(project.sequence));
    g_bytes_unref(lq_cooked_write(project.sequence, project.scene->world));
}

static void read_scene(LqSource *source, const char *path, LqProblems *problems) {
    g_auto(LqProject) still = {0};
    g_auto(LqProject) moving = {0};
    LqNewProjectOptions options = {.import.animation = "0"};
    if (lq_project_start(&still, source, path, NULL, problems) &&
        lq_project_start_with(&moving, source, path, &options, NULL, problems))
        play(moving.plan, problems);
}

/* The input lacks its hash, which no mutation would keep right. */
static void read_cooked(LqSource *source, const char *path, LqProblems *problems) {
    GByteArray *asset = g_bytes_unref_to_array(lq_source_read(source, path, G_MAXSIZE, NULL));
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    g_checksum_update(checksum, asset->data, asset->len);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_byte_array_append(asset, digest, 32));
    g_autoptr(LqWorld) world = NULL;
    g_autoptr(LqSequence) sequence = lq_cooked_read(bytes, path, &world, problems);
    g_autoptr(LqPlan) plan = sequence ? lq_plan_prepare(world, sequence, NULL, problems) : NULL;
    if (plan)
        play(plan, problems);
}

/* Runs are read from disk: this one is the working folder. */
static void read_run(LqSource *source, const char *path, LqProblems *problems) {
    const char *names[] = {"run.json", "frames.jsonl"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        GBytes *bytes = g_hash_table_lookup(files, names[i]);
        gsize size = 0;
        const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
        g_assert_true(g_file_set_contents_full(names[i], text ? text : "", size,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(LqRun) run = lq_run_open(folder, NULL);
    if (!run)
        return;
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(0);
    g_auto(LqRunStatus) status = lq_run_get_status(run, now);
    g_auto(LqVerification) verdict = {0};
    lq_run_verify(run, &verdict, NULL, NULL);
}

static void read_poses(LqSource *source, const char *path, LqProblems *problems) {
    add_file(g_strdup("empty.world.json"), EMPTY_WORLD, strlen(EMPTY_WORLD));
    static LqProject project; /* kept, since starting one takes longer than an import */
    if (!project.scene)
        g_assert_true(lq_project_start(&project, source, "/empty.world.json", NULL, problems));
    /* The last turn reads the same bytes as a binary COLMAP model. */
    g_hash_table_insert(files, g_strdup("images.bin"),
                        lq_source_read(source, path, G_MAXSIZE, NULL));
    g_hash_table_insert(files, g_strdup("poses.txt"),
                        lq_source_read(source, path, G_MAXSIZE, NULL));
    lq_format_guess_for_import(source, "/poses.txt", &(LqFormatId){0});
    for (LqFormatId id = 0; id <= LQ_FORMAT_COUNT; id++) {
        gboolean is_binary = id == LQ_FORMAT_COUNT;
        if (!is_binary && !lq_formats[id].read)
            continue;
        g_autoptr(LqProblems) found = lq_problems_new();
        LqFileImportOptions options = {is_binary ? LQ_FORMAT_COLMAP : id,
                                       .approximates_lens = TRUE};
        g_autoptr(LqSequence) result =
            lq_import_file(project.sequence, project.scene, source,
                           is_binary ? "/images.bin" : path, &options, NULL, found);
        g_assert_true(result || lq_problems_count_errors(found) > 0);
    }
}

/* assimp's crashes are its own, and luseq-importer contains them. So it reads only the first file,
 * and every later one is joined with those meshes. The linker gives these their names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
typedef const void *Import(const char *data, guint size, guint flags, const char *format,
                           const void *options);
Import __real_aiImportFileFromMemoryWithProperties;

const void *__wrap_aiImportFileFromMemoryWithProperties(const char *data, guint size, guint flags,
                                                        const char *format, const void *options) {
    static const void *scene;
    if (!scene)
        scene = __real_aiImportFileFromMemoryWithProperties(data, size, flags, format, options);
    return scene;
}

void __wrap_aiReleaseImport(const void *scene) {
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static void convert(LqSource *source, const char *path, LqModelReader *read, LqProblems *problems) {
    g_auto(LqConversion) conversion =
        lq_conversion_begin(path, (LqTextureOptions){.are_optional = TRUE}, NULL, problems);
    lq_source_unref(conversion.files);
    conversion.files = lq_source_ref(source);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) glb = lq_conversion_run(&conversion, read, &error);
    g_assert_true(!glb == (error != NULL));
}

static void read_models(LqSource *source, const char *path, LqProblems *problems) {
    convert(source, path, lq_obj_read, problems);
    convert(source, path, lq_ply_read, problems);
    convert(source, path, lq_stl_read, problems);
}

static void read_fbx(LqSource *source, const char *path, LqProblems *problems) {
    convert(source, path, lq_fbx_read, problems);
}

static void read_collada(LqSource *source, const char *path, LqProblems *problems) {
    convert(source, path, lq_collada_read, problems);
}

static const Reader readers[] = {
    {"sequence", "main.luseq.json", read_sequence},
    {"world", "main.world.json", read_scene},
    {"gltf", "main.gltf", read_scene},
    {"cooked", "main.luseqc", read_cooked},
    {"run", "run.json", read_run},
    {"poses", "images.txt", read_poses},
    {"models", "main.obj", read_models},
    {"fbx", "main.fbx", read_fbx},
    {"collada", "main.dae", read_collada},
};

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    for (guint i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_strcmp0(readers[i].name, g_getenv("LUSEQ_FUZZ_READER")) == 0)
            reader = &readers[i];
    g_assert_nonnull(reader);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    return 0;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    g_autoptr(GHashTable) unpacked = files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(LqSource) source = lq_source_new(serve, NULL, NULL);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autofree char *path = g_strconcat("/", reader->main_file, NULL);
    unpack(data, data + size);
    reader->read(source, path, problems);
    g_free(lq_problems_format(problems));
    return 0;
}
