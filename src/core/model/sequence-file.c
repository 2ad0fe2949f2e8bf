#include "model/sequence-file.h"

#include "base/file-type.h"
#include "base/save-file.h"
#include "model/part.h"

#define FORMAT "luseq.sequence"

const LqFileFormat lq_sequence_format = {FORMAT, LQ_SEQUENCE_VERSION, &lq_form_sequence};

typedef struct {
    LqSource *source;
    LqProblems *problems;
    GHashTable *loaded; /* path to LqSequence, or to NULL where that failed */
    /* The files being loaded, outermost first, and the instance that each is waiting for. */
    struct {
        const char *path, *instance;
    } chain[LQ_MAX_NESTING + 1];
    guint depth;
} Loader;

static int compare_keys(gconstpointer a, gconstpointer b) {
    return lq_compare_ticks(&((const LqKey *)a)->tick, &((const LqKey *)b)->tick);
}

static gboolean sort_keys(const LqForm *form, void *place, gpointer data) {
    const LqKeys *keys = form->element == &lq_form_key ? place : NULL;
    if (keys && keys->count > 1)
        qsort((LqKey *)keys->items, keys->count, sizeof(LqKey), compare_keys);
    return keys != NULL;
}

/* A problem with a child's file belongs to the instance that names it. */
static LqProblem *report(const Loader *loader, LqProblemKind kind, const char *path,
                         const char *message, const char *detail) {
    if (loader->depth == 0)
        return lq_problems_add(loader->problems, kind, path, NULL, "%s: %s", message, detail);
    const char *instance = loader->chain[loader->depth - 1].instance;
    g_autofree char *place = g_strdup_printf("subsequences[\"%s\"].path", instance);
    return lq_problem_add_id(lq_problems_add(loader->problems, kind,
                                             loader->chain[loader->depth - 1].path, place, "%s: %s",
                                             message, detail),
                             instance);
}

/* A phrase. The editor gets the files alone. */
static const char *describe_chain(const Loader *loader, guint first, const char *path) {
    g_autoptr(GString) chain = g_string_new(NULL), files = g_string_new(NULL);
    for (guint i = first; i < loader->depth; i++) {
        g_autofree char *name = g_filename_display_basename(loader->chain[i].path);
        g_string_append_printf(chain, "%s (\"%s\") → ", name, loader->chain[i].instance);
        g_string_append_printf(files, "%s → ", name);
    }
    g_autofree char *name = g_filename_display_basename(path);
    return lq_phrase_with_label(loader->problems, g_string_append(chain, name)->str,
                                g_string_append(files, name)->str);
}

static gboolean check_chain(const Loader *loader, const char *path) {
    guint first = 0;
    while (first < loader->depth && !g_str_equal(loader->chain[first].path, path))
        first++;
    gboolean is_cycle = first < loader->depth;
    if (!is_cycle && loader->depth <= LQ_MAX_NESTING)
        return TRUE;
    const char *chain = describe_chain(loader, is_cycle ? first : 0, path);
    lq_problem_set_repair(
        is_cycle ? report(loader, LQ_PROBLEM_CYCLE, path, _("A sequence contains itself"), chain)
                 : report(loader, LQ_PROBLEM_LIMIT, path,
                          _("Sub-sequences are nested more than 32 deep"), chain),
        _("Remove one of these sub-sequences"));
    return FALSE;
}

static LqSequence *read_file(const Loader *loader, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = lq_source_read(loader->source, path, LQ_JSON_MAX_BYTES, &error);
    if (!text) {
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *message = g_strdup_printf(_("Cannot read the sequence %s"), name);
        lq_problem_set_repair(report(loader, LQ_PROBLEM_UNREADABLE, path, message, error->message),
                              _("Check that this is the file you meant"));
        return NULL;
    }
    if (!lq_file_type_check(path, text, LQ_EXPECT_SEQUENCE, loader->problems))
        return NULL;
    g_autoptr(LqJsonDocument) document =
        lq_json_parse_format(text, path, FORMAT, LQ_SEQUENCE_VERSION, loader->problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    LqSequence *sequence = lq_record_read(&lq_form_sequence, &root);
    sequence->file = g_strdup(path);
    lq_form_visit(&lq_form_sequence, sequence, FALSE, sort_keys, NULL);
    return sequence;
}

static LqSequence *load(Loader *loader, const char *path);

static void load_children(Loader *loader, const LqSequence *sequence) {
    guint link = loader->depth++;
    loader->chain[link].path = sequence->file;
    LQ_EACH (instance, sequence->instances) {
        g_autofree char *path = lq_path_resolve(sequence->file, (*instance)->path);
        loader->chain[link].instance = (*instance)->id;
        if (*(*instance)->path)
            ((LqSubsequence *)*instance)->child = load(loader, path);
    }
    loader->depth--;
}

static LqSequence *load(Loader *loader, const char *path) {
    if (!check_chain(loader, path))
        return NULL;
    gpointer sequence;
    if (!g_hash_table_lookup_extended(loader->loaded, path, NULL, &sequence)) {
        sequence = read_file(loader, path);
        if (sequence)
            load_children(loader, sequence);
        g_hash_table_insert(loader->loaded, g_strdup(path), sequence);
    }
    return sequence ? lq_sequence_ref(sequence) : NULL;
}

static void release(gpointer sequence) {
    if (sequence)
        lq_sequence_unref(sequence);
}

LqSequence *lq_sequence_load(LqSource *source, const char *path, LqProblems *problems) {
    g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release);
    return load(&(Loader){source, problems, loaded}, path);
}

GBytes *lq_sequence_serialize(const LqSequence *sequence) {
    return lq_record_serialize(&lq_form_sequence, sequence, FORMAT, LQ_SEQUENCE_VERSION);
}

/* The revision for saving at the absolute `path`, with its paths naming the same files. */
static LqSequence *relocate(const LqSequence *sequence, const char *path) {
    g_autofree char *world = lq_path_move(sequence->world.path, sequence->file, path);
    LqSequence draft = *sequence;
    draft.world.path = world;
    draft.file = path;
    LqSequence *moved = lq_sequence_new(&draft);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        gsize offset = lq_part_types[kind].file;
        LqParts parts = offset ? lq_sequence_get_parts(sequence, kind) : (LqParts){0};
        LQ_EACH (part, parts) {
            if (!G_STRUCT_MEMBER(const char *, *part, offset))
                continue;
            g_autoptr(LqSequence) before = moved;
            g_autofree void *copy = g_memdup2(*part, lq_part_get_form(kind)->size);
            const char **member = G_STRUCT_MEMBER_P(copy, offset);
            g_autofree char *file = lq_path_move(*member, sequence->file, path);
            *member = file;
            moved = lq_sequence_with(before, kind, copy);
        }
    }
    return moved;
}

gboolean lq_sequence_save(const LqSequence *sequence, const char *path, GError **error) {
    g_autoptr(LqSequence) moved = relocate(sequence, path);
    if (!g_utf8_validate(moved->world.path, -1, NULL)) {
        g_autofree char *shown = g_filename_display_name(moved->world.path);
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The path %s is not UTF-8, so a sequence cannot hold it. Rename the file"),
                       shown);
    }
    g_autoptr(GBytes) text = lq_sequence_serialize(moved);
    return lq_save_bytes(path, text, error);
}
