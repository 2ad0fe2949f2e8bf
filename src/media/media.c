#include "media.h"

#include "codecs.h"
#include "eval/messages.h"
#include "model/part.h"
#include "titles/draw.h"

#define MAX_IMAGE_BYTES ((gsize)1 << 30)
#define MAX_CACHED_SPRITES 32

/* What was made for one key, why that failed, or both. */
typedef struct {
    gpointer value;
    GDestroyNotify release;
    GError *error;
} Entry;

struct LqMedia {
    LqSource *source;
    PangoFontMap *system_fonts; /* made when first needed */
    /* Each has text keys, and an Entry for each. */
    GHashTable *audio, *images, *faces, *pinned_faces, *font_maps, *sprites;
};

static void free_entry(gpointer data) {
    g_autofree Entry *entry = data;
    if (entry->value)
        entry->release(entry->value);
    g_clear_error(&entry->error);
}

static GHashTable *new_cache(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
}

/* FALSE where the entry is new, and so is for the caller to fill. */
static gboolean look_up(GHashTable *cache, const char *key, GDestroyNotify release, Entry **entry) {
    *entry = g_hash_table_lookup(cache, key);
    if (*entry)
        return TRUE;
    *entry = g_memdup2(&(Entry){.release = release}, sizeof(Entry));
    g_hash_table_insert(cache, g_strdup(key), *entry);
    return FALSE;
}

static gpointer get_value(const Entry *entry, GError **error) {
    if (entry->error)
        g_propagate_error(error, g_error_copy(entry->error));
    return entry->value;
}

LqMedia *lq_media_new(LqSource *source) {
    LqMedia media = {lq_source_ref(source), NULL,        new_cache(), new_cache(),
                     new_cache(),           new_cache(), new_cache(), new_cache()};
    return g_memdup2(&media, sizeof media);
}

void lq_media_free(LqMedia *media) {
    GHashTable *caches[] = {media->audio,        media->images,    media->faces,
                            media->pinned_faces, media->font_maps, media->sprites};
    for (gsize i = 0; i < G_N_ELEMENTS(caches); i++)
        g_hash_table_unref(caches[i]);
    g_clear_object(&media->system_fonts);
    lq_source_unref(media->source);
    g_free(media);
}

static gboolean is_empty(gpointer key, gpointer entry, gpointer unused) {
    return ((const Entry *)entry)->value == NULL;
}

void lq_media_forget_failures(LqMedia *media) {
    g_hash_table_foreach_remove(media->audio, is_empty, NULL);
    g_hash_table_foreach_remove(media->images, is_empty, NULL);
    g_hash_table_foreach_remove(media->sprites, is_empty, NULL);
}

static void name_file(GError **error, const char *path) {
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", shown);
}

static void report(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind, const char *id,
                   const char *member, const GError *error, LqRepairs offer, LqProblems *problems) {
    g_autofree char *place = g_strdup_printf("%s[\"%s\"].%s", lq_part_get_member(kind), id, member);
    LqProblem *problem =
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, sequence->file, place,
                        kind == LQ_PART_SOUND ? _("The sound \"%s\" cannot be played: %s")
                                              : _("The title \"%s\" cannot be drawn: %s"),
                        lq_name_part_in(problems, plan, sequence, kind, id), error->message);
    lq_problem_set_repair(
        lq_problem_add_id(problem, id), "%s",
        offer == LQ_REPAIR_FIND_SOUND   ? _("Restore the file, choose another, or mute the sound")
        : offer == LQ_REPAIR_FIND_IMAGE ? _("Restore the file, or choose another")
                                        : _("Install the font, or choose another"));
    problem->offers = sequence == lq_plan_get_sequence(plan) ? offer : LQ_REPAIR_NONE;
}

/* Sounds */

LqAudio *lq_media_open_audio(LqMedia *media, const char *path, GError **error) {
    Entry *entry;
    if (!look_up(media->audio, path, (GDestroyNotify)lq_audio_unref, &entry)) {
        g_autoptr(GBytes) bytes =
            lq_source_read(media->source, path, LQ_MAX_AUDIO_BYTES, &entry->error);
        entry->value = bytes ? lq_audio_open(bytes, &entry->error) : NULL;
        name_file(&entry->error, path);
    }
    return get_value(entry, error);
}

LqAudio *lq_media_get_audio(LqMedia *media, const LqSequence *sequence, const LqSound *sound,
                            GError **error) {
    g_autofree char *path = lq_path_resolve(sequence->file, sound->path);
    return lq_media_open_audio(media, path, error);
}

gboolean lq_media_check_sounds(LqMedia *media, const LqPlan *plan, gboolean decodes,
                               LqProblems *problems) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    LqSoundCues cues = lq_plan_get_cues(plan);
    guint errors = lq_problems_count_errors(problems);
    LQ_EACH (cue, cues) {
        if (!g_hash_table_add(seen, (gpointer)cue->sound))
            continue;
        g_autoptr(GError) error = NULL;
        g_autofree char *path = lq_path_resolve(cue->sequence->file, cue->sound->path);
        LqAudio *audio = lq_media_open_audio(media, path, &error);
        if (audio && (decodes || lq_audio_is_decoded(audio)) && !lq_audio_decode(audio, &error))
            name_file(&error, path);
        if (error)
            report(plan, cue->sequence, LQ_PART_SOUND, cue->sound->id, "path", error,
                   LQ_REPAIR_FIND_SOUND, problems);
    }
    return lq_problems_count_errors(problems) == errors;
}

/* Titles */

static const LqImage *get_image(LqMedia *media, const LqShownTitle *shown, GError **error) {
    g_autofree char *path = lq_path_resolve(shown->sequence->file, shown->title->image);
    Entry *entry;
    if (!look_up(media->images, path, (GDestroyNotify)lq_image_unref, &entry)) {
        g_autoptr(GBytes) bytes =
            lq_source_read(media->source, path, MAX_IMAGE_BYTES, &entry->error);
        entry->value = bytes ? lq_texture_decode(bytes, &entry->error) : NULL;
        name_file(&entry->error, path);
    }
    return get_value(entry, error);
}

void lq_media_pin_face(LqMedia *media, const char *title, const char *family, const char *path) {
    Entry *entry;
    if (!look_up(media->pinned_faces, title, (GDestroyNotify)g_array_unref, &entry))
        entry->value = lq_font_faces_new();
    lq_font_faces_add(entry->value, family, path);
}

/* All that decides which glyphs it needs. The caller frees it. */
static char *describe_text(const LqTitle *title) {
    return g_strdup_printf("%d%d%zu:%s%s", title->bold, title->italic, strlen(title->text),
                           title->text, title->font ? title->font : "");
}

static const Entry *choose_faces(LqMedia *media, const LqShownTitle *shown) {
    Entry *entry = g_hash_table_lookup(media->pinned_faces, shown->id);
    g_autofree char *key = describe_text(shown->title);
    if (entry || look_up(media->faces, key, (GDestroyNotify)g_array_unref, &entry))
        return entry;
    if (!media->system_fonts)
        media->system_fonts = lq_font_map_new_for_system();
    entry->value = lq_font_faces_new();
    lq_fonts_choose(media->system_fonts, shown->title, entry->value, &entry->error);
    return entry;
}

const GArray *lq_media_get_faces(LqMedia *media, const LqShownTitle *shown) {
    return choose_faces(media, shown)->value;
}

static PangoFontMap *get_font_map(LqMedia *media, const GArray *faces, GError **error) {
    g_autoptr(GString) key = g_string_new(NULL);
    LQ_EACH_IN_ARRAY (const LqFontFace, face, faces)
        g_string_append_printf(key, "%s\n", face->path);
    Entry *entry;
    if (!look_up(media->font_maps, key->str, g_object_unref, &entry) && faces->len > 0)
        entry->value = lq_font_map_new(faces, media->source, &entry->error);
    return get_value(entry, error);
}

static void check_title(LqMedia *media, const LqPlan *plan, const LqShownTitle *shown,
                        LqProblems *problems) {
    const LqTitle *title = shown->title;
    g_autoptr(GError) error = NULL;
    const GArray *faces = title->text ? get_value(choose_faces(media, shown), &error) : NULL;
    if (!title->text)
        get_image(media, shown, &error);
    else if (!error)
        get_font_map(media, faces, &error);
    if (error)
        report(plan, shown->sequence, LQ_PART_TITLE, title->id, title->text ? "font" : "image",
               error, title->text ? LQ_REPAIR_CHOOSE_FONT : LQ_REPAIR_FIND_IMAGE, problems);
}

gboolean lq_media_check_titles(LqMedia *media, const LqPlan *plan, LqProblems *problems) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint errors = lq_problems_count_errors(problems);
    LqShownTitle shown;
    for (guint cursor = 0; lq_plan_next_title(plan, &cursor, &shown);)
        if (g_hash_table_add(seen, (gpointer)shown.title))
            check_title(media, plan, &shown, problems);
    return lq_problems_count_errors(problems) == errors;
}

static LqSprite *draw(LqMedia *media, const LqShownTitle *shown, guint width, guint height) {
    if (!shown->title->text) {
        const LqImage *image = get_image(media, shown, NULL);
        return image ? lq_sprite_draw_image(image, shown->title, width, height) : NULL;
    }
    const GArray *faces = lq_media_get_faces(media, shown);
    PangoFontMap *map = get_font_map(media, faces, NULL);
    g_autoptr(PangoLayout) layout = map ? lq_fonts_lay_out(map, faces, shown->title) : NULL;
    return layout ? lq_sprite_draw_text(layout, shown->title, width, height) : NULL;
}

LqSprite *lq_media_draw_title(LqMedia *media, const LqShownTitle *shown, guint width,
                              guint height) {
    const LqTitle *title = shown->title;
    g_autofree char *content =
        title->text ? describe_text(title) : lq_path_resolve(shown->sequence->file, title->image);
    g_autofree char *key = g_strdup_printf(
        "%u %u %a %a %a %a %a %d %u %s", width, height, title->size, title->scale, title->color.x,
        title->color.y, title->color.z, title->shadow, title->align, content);
    if (!g_hash_table_contains(media->sprites, key) &&
        g_hash_table_size(media->sprites) >= MAX_CACHED_SPRITES)
        g_hash_table_remove_all(media->sprites);
    Entry *entry;
    if (!look_up(media->sprites, key, (GDestroyNotify)lq_sprite_unref, &entry))
        entry->value = draw(media, shown, width, height);
    return entry->value ? lq_sprite_ref(entry->value) : NULL;
}
