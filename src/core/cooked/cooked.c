#include "cooked/cooked.h"

#include "cooked/version-1.h"
#include "model/sequence-file.h"
#include "model/world-check.h"

#define MAGIC_SIZE 8
#define HASH_SIZE 32

static void hash(const guint8 *bytes, gsize size, guint8 digest[HASH_SIZE]) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, bytes, (gssize)size);
    g_checksum_get_digest(checksum, digest, &(gsize){HASH_SIZE});
}

/* Each once, and after all that it contains. */
static void list_sequences(const LqSequence *sequence, GPtrArray *list) {
    if (g_ptr_array_find(list, sequence, NULL))
        return;
    LQ_EACH (instance, sequence->instances)
        list_sequences((*instance)->child, list);
    g_ptr_array_add(list, (gpointer)sequence);
}

static gboolean *find_played_animations(const LqWorld *world, const GPtrArray *sequences) {
    gboolean *is_played = g_new0(gboolean, world->animations.count + 1);
    g_autoptr(GHashTable) played = g_hash_table_new(NULL, NULL);
    LQ_EACH_POINTER (const LqSequence, sequence, sequences)
        LQ_EACH (clip, sequence->clips)
            for (guint model = 0; model < world->models.count; model++)
                g_hash_table_add(
                    played, (gpointer)lq_world_find_animation(world, model, &(*clip)->animation));
    for (guint i = 0; i < world->animations.count; i++)
        is_played[i] = g_hash_table_contains(played, world->animations.items[i]) &&
                       !world->animations.items[i]->fault;
    return is_played;
}

/* With only the animations that some clip names. */
static void pack_world(const LqWorld *world, const GPtrArray *sequences, GByteArray *out) {
    g_autofree gboolean *is_played = find_played_animations(world, sequences);
    g_autofree guint *places = g_new0(guint, world->animations.count + 1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new(), lists = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < world->animations.count; i++) {
        places[i] = kept->len;
        if (is_played[i])
            g_ptr_array_add(kept, (gpointer)world->animations.items[i]);
    }
    g_autofree LqModel *models = g_new(LqModel, world->models.count + 1);
    for (guint i = 0; i < world->models.count; i++) {
        const LqModel *model = &world->models.items[i];
        guint *indices = g_new(guint, model->animations.count), count = 0;
        LQ_EACH (index, model->animations)
            if (is_played[*index])
                indices[count++] = places[*index];
        g_ptr_array_add(lists, indices);
        models[i] = (LqModel){model->object, model->sha256, {indices, count}};
    }
    LqWorld draft = *world;
    draft.models.items = models;
    draft.animations.items = (const LqAnimation *const *)kept->pdata;
    draft.animations.count = kept->len;
    lq_record_pack(&lq_form_world, &draft, out);
}

GBytes *lq_cooked_write(const LqSequence *sequence, const LqWorld *world) {
    g_autoptr(GPtrArray) sequences = g_ptr_array_new();
    list_sequences(sequence, sequences);
    GByteArray *out = g_byte_array_new();
    g_byte_array_append(out, (const guint8 *)LQ_COOKED_MAGIC, MAGIC_SIZE);
    lq_pack_u32(out, LQ_COOKED_VERSION);
    pack_world(world, sequences, out);
    lq_pack_u32(out, sequences->len);
    LQ_EACH_POINTER (const LqSequence, each, sequences) {
        lq_record_pack(&lq_form_sequence, each, out);
        LQ_EACH (instance, each->instances) {
            guint child = 0;
            g_ptr_array_find(sequences, (*instance)->child, &child);
            lq_pack_u32(out, child);
        }
    }
    guint8 digest[HASH_SIZE];
    hash(out->data, out->len, digest);
    return g_byte_array_free_to_bytes(g_byte_array_append(out, digest, HASH_SIZE));
}

/* A child comes before its parent, so there can be no cycle. */
static gboolean read_sequence(LqByteReader *reader, const LqLayout *layout, GPtrArray *sequences,
                              GArray *heights) {
    g_autoptr(LqSequence) sequence = lq_record_unpack(&lq_form_sequence, layout, reader);
    if (!sequence)
        return FALSE;
    guint height = 0;
    LQ_EACH (instance, sequence->instances) {
        guint32 child;
        if (sequences->len == 0 || !lq_unpack_u32(reader, sequences->len - 1, &child))
            return FALSE;
        ((LqSubsequence *)*instance)->child = lq_sequence_ref(sequences->pdata[child]);
        height = MAX(height, g_array_index(heights, guint, child) + 1);
    }
    g_ptr_array_add(sequences, g_steal_pointer(&sequence));
    g_array_append_val(heights, height);
    return height <= LQ_MAX_NESTING;
}

static LqSequence *read_sequences(LqByteReader *reader, const LqLayout *layout) {
    g_autoptr(GPtrArray) sequences =
        g_ptr_array_new_with_free_func((GDestroyNotify)lq_sequence_unref);
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(guint));
    guint32 count = 0;
    gboolean is_valid = lq_unpack_u32(reader, G_MAXUINT32, &count) && count > 0;
    for (guint i = 0; is_valid && i < count; i++)
        is_valid = read_sequence(reader, layout, sequences, heights);
    return is_valid && reader->next == reader->end ? lq_sequence_ref(sequences->pdata[count - 1])
                                                   : NULL;
}

/* Leaves the reader on what lies between the header and the hash, or returns a problem. */
static LqProblem *read_header(GBytes *bytes, LqByteReader *reader, guint32 *version,
                              const char *file, LqProblems *problems) {
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size < MAGIC_SIZE + sizeof(guint32) + HASH_SIZE ||
        memcmp(data, LQ_COOKED_MAGIC, MAGIC_SIZE) != 0)
        return lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_VERSION, file, NULL,
                                                     _("This is not a cooked Luseq asset")),
                                     _("Make one with luseq cook"));
    *reader = (LqByteReader){data + MAGIC_SIZE, data + size - HASH_SIZE};
    lq_unpack_u32(reader, G_MAXUINT32, version);
    if (*version == 0 || *version > LQ_COOKED_VERSION)
        return lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_VERSION, file, NULL,
                            _("This Luseq reads cooked assets up to version %u, not version %u"),
                            LQ_COOKED_VERSION, *version),
            _("Use a newer library, or cook it again"));
    guint8 digest[HASH_SIZE];
    hash(data, size - HASH_SIZE, digest);
    if (memcmp(digest, reader->end, HASH_SIZE) == 0)
        return NULL;
    return lq_problem_set_repair(
        lq_problems_add(problems, LQ_PROBLEM_SYNTAX, file, NULL,
                        _("The asset is damaged or cut short: its hash does not match")),
        _("Copy or cook it again"));
}

LqSequence *lq_cooked_read(GBytes *bytes, const char *file, LqWorld **world, LqProblems *problems) {
    LqByteReader reader = {0};
    guint32 version = 0;
    if (read_header(bytes, &reader, &version, file, problems))
        return NULL;
    g_autoptr(LqWorld) nodes =
        lq_record_unpack(&lq_form_world, version == 1 ? lq_world_layout_1 : NULL, &reader);
    g_autoptr(LqSequence) sequence =
        nodes ? read_sequences(&reader, version == 1 ? lq_sequence_layout_1 : NULL) : NULL;
    if (*reader.unknown.text)
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_VERSION, file, NULL,
                                              _("The asset uses the member \"%s\", or a value of "
                                                "it, that this Luseq does not know"),
                                              reader.unknown.text),
                              _("Use a newer library, or cook it again"));
    else if (!sequence)
        lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_SYNTAX, file, NULL,
                            _("The asset is malformed near byte %td"),
                            reader.next - (const guint8 *)g_bytes_get_data(bytes, NULL)),
            _("Cook it again"));
    if (!sequence || !lq_world_check(nodes, file, problems))
        return NULL;
    *world = g_steal_pointer(&nodes);
    return g_steal_pointer(&sequence);
}
