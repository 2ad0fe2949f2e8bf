#include "journal.h"

#include "digest.h"

#include <stdio.h>

// clang-format off
const LqForm lq_form_frame_file = LQ_RECORD_FORM(LqFrameFile, LQ_JSON_INLINE, NULL,
    LQ_FIELD(LqFrameFile, path, "path", &lq_form_text, 0),
    LQ_FIELD(LqFrameFile, sha256, "sha256", &lq_form_text, 0));

/* For copying and releasing. A line holds more than this, so it is read member by member. */
static const LqForm record_form = LQ_RECORD_FORM(LqFrameRecord, LQ_JSON_INLINE, NULL,
    LQ_FIELD(LqFrameRecord, frame, "frame", &lq_form_tick, 0),
    LQ_FIELD(LqFrameRecord, seconds, "seconds", &lq_form_text, 0),
    LQ_FIELD(LqFrameRecord, camera, "camera", &lq_form_text, 0),
    LQ_FIELD(LqFrameRecord, files, "files", LQ_ARRAY_OF(&lq_form_frame_file, LQ_JSON_INLINE), 0),
    LQ_FIELD(LqFrameRecord, line, "line", &lq_form_text, 0),
    LQ_FIELD(LqFrameRecord, shard, "shard", &lq_form_index, 0),
    LQ_FIELD(LqFrameRecord, view, "view", &lq_form_text, 0),
    LQ_FIELD(LqFrameRecord, scene, "scene", &lq_form_text, 0),
    LQ_FIELD(LqFrameRecord, is_mix, "mix", &lq_form_flag, 0),
    LQ_FIELD(LqFrameRecord, is_altered, "altered", &lq_form_flag, 0));
// clang-format on

static void unref_record(gpointer record) {
    lq_record_unref(&record_form, record);
}

static gboolean read_text(const LqJson *object, const char *name, const char **out) {
    LqJson member = lq_json_get_member(object, name);
    return lq_json_read_text(&member, out);
}

static gboolean read_files(const LqJson *list, LqFrameFile *files) {
    for (guint i = 0; i < lq_json_count(list); i++) {
        LqJson file = lq_json_get_element(list, i);
        if (!read_text(&file, "path", &files[i].path) ||
            !read_text(&file, "sha256", &files[i].sha256) || !lq_path_is_plain(files[i].path))
            return FALSE;
    }
    return TRUE;
}

/* NULL for a damaged line. */
static LqFrameRecord *parse_line(const char *start, gsize length, guint shard) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(GBytes) text = g_bytes_new_static(start, length);
    g_autoptr(LqJsonDocument) document = lq_json_parse(text, "", problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    LqJson frame = lq_json_get_member(&root, "frame");
    LqJson camera = lq_json_get_member(&root, "camera");
    LqJson list = lq_json_get_member(&root, "files");
    g_autofree LqFrameFile *files = g_new0(LqFrameFile, lq_json_count(&list));
    g_autofree char *line = g_strndup(start, length);
    LqFrameRecord draft = {.files = {files, lq_json_count(&list)}, .line = line, .shard = shard};
    gboolean is_valid = lq_json_read_whole(&frame, G_MAXUINT64, &draft.frame) &&
                        read_text(&root, "seconds", &draft.seconds) &&
                        read_text(&camera, "binding", &draft.camera) && draft.files.count > 0 &&
                        read_files(&list, files);
    if (!is_valid)
        return NULL;
    LqHash view = lq_digest_object(camera.node);
    draft.view = view.text;
    draft.is_mix = lq_json_get_member(&root, "mix").node != NULL;
    read_text(&root, "scene", &draft.scene);
    draft.is_altered = lq_digest_is_broken(&root, lq_digest_line(root.node));
    return lq_record_new(&record_form, &draft);
}

static int compare_records(gconstpointer a, gconstpointer b) {
    guint64 first = (*(const LqFrameRecord *const *)a)->frame;
    guint64 second = (*(const LqFrameRecord *const *)b)->frame;
    return (first > second) - (first < second);
}

/* The sort is stable, so the last record of each frame stays last. */
static void keep_last_of_each(LqJournal *journal) {
    g_autoptr(GPtrArray) all = journal->records;
    g_ptr_array_sort(all, compare_records);
    journal->records = g_ptr_array_new_full(all->len, unref_record);
    for (guint i = 0; i < all->len; i++)
        if (i + 1 == all->len || compare_records(&all->pdata[i], &all->pdata[i + 1]) != 0)
            g_ptr_array_add(journal->records, lq_record_ref(all->pdata[i]));
}

/* Streams the lines, so that the whole file is never in memory. */
static void read_lines(LqJournal *journal, FILE *file, guint shard) {
    char *line = NULL;
    gsize capacity = 0;
    gssize size;
    for (guint number = 1; (size = getline(&line, &capacity, file)) > 0 && line[size - 1] == '\n';
         number++) {
        gsize length = (gsize)size - 1;
        LqFrameRecord *record = parse_line(line, length, shard);
        if (record)
            g_ptr_array_add(journal->records, record);
        else if (strspn(line, " \t\r") < length)
            g_array_append_vals(journal->damaged_lines, &(LqDamagedLine){shard, number}, 1);
    }
    free(line);
}

static gboolean read_file(LqJournal *journal, const char *path, guint shard, GError **error) {
    g_auto(LqFd) fd = lq_open_regular_file(path, LQ_MAX_JOURNAL_BYTES, error);
    if (fd < 0)
        return FALSE;
    FILE *file = fdopen(g_steal_fd(&fd), "r");
    read_lines(journal, file, shard);
    gboolean is_read = !ferror(file) || lq_fail_with_errno(error);
    fclose(file);
    return is_read;
}

static gboolean add_lines(LqJournal *journal, const char *run, guint shard, GError **error) {
    g_autofree char *path =
        g_build_filename(run, lq_shard_name_file(shard, LQ_JOURNAL_NAME).text, NULL);
    g_autoptr(GError) cause = NULL;
    if (read_file(journal, path, shard, &cause) ||
        g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause), "%s: ", path);
    return FALSE;
}

/* A merge removes the shards' journals, so any that exists is newer than the run's own. */
gboolean lq_journal_load(LqJournal *journal, const char *run, guint shards, GError **error) {
    journal->records = g_ptr_array_new_with_free_func(unref_record);
    journal->damaged_lines = g_array_new(FALSE, FALSE, sizeof(LqDamagedLine));
    gboolean is_read = add_lines(journal, run, LQ_WHOLE_RUN, error);
    for (guint shard = 0; is_read && shard < shards; shard++)
        is_read = add_lines(journal, run, shard, error);
    keep_last_of_each(journal);
    return is_read;
}

void lq_journal_clear(LqJournal *journal) {
    g_clear_pointer(&journal->records, g_ptr_array_unref);
    g_clear_pointer(&journal->damaged_lines, g_array_unref);
}
