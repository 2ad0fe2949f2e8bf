/* Actions that add clips, sounds and titles, and that repair them. */
#include "edit/additions.h"
#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "timeline-private.h"

/* Clips */

static LqSequence *add_clip(const LqSequence *sequence, const LqWorld *world, guint model,
                            const LqAnimation *animation, LqTime time, LqProblems *problems) {
    g_autoptr(LqSequence) bound = lq_sequence_ref(sequence);
    g_autofree char *binding = lq_edit_bind_model(&bound, world, model, problems);
    LqNewClip clip = {binding, lq_world_name_animation(world, model, animation),
                      lq_sequence_get_scene_time(sequence, time), .speed = LQ_RATIO_ONE};
    return binding ? lq_edit_add_clip(bound, world, &clip, problems) : NULL;
}

void lq_timeline_add_clip(LqTimeline *self, GVariant *numbers, LqTime time, const LqRow *row) {
    const LqPlan *plan = self->rows->plan;
    const LqWorld *world = lq_plan_get_world(plan);
    guint model, index;
    g_variant_get(numbers, "(uu)", &model, &index);
    if (model >= world->models.count || index >= world->models.items[model].animations.count)
        return;
    const LqAnimation *animation =
        world->animations.items[world->models.items[model].animations.items[index]];
    const LqPlanBinding *binding =
        row && row->item.kind == LQ_PART_BINDING ? lq_plan_find_binding(plan, row->item.id) : NULL;
    guint other = binding ? lq_world_find_model(world, binding->node) : LQ_NONE;
    LqValue name = lq_world_name_animation(world, model, animation);
    if (other != LQ_NONE && lq_world_find_animation(world, other, &name)) {
        model = other;
        animation = lq_world_find_animation(world, other, &name);
    }
    lq_timeline_set_near(self, time, time);
    if (LQ_COMMIT(self, _("Add Clip"), add_clip, world, model, animation, time))
        lq_timeline_select_new(self, LQ_PART_CLIP);
}

static void add_clip_at_playhead(LqTimeline *self, GVariant *parameter) {
    lq_timeline_add_clip(self, parameter, lq_timeline_get_time(self), NULL);
}

/* Sounds and titles */

static void ask_for_file(LqTimeline *self, LqItem item) {
    self->wants_file = item;
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    g_signal_emit_by_name(self, "choose-media", item.kind);
}

void lq_timeline_add_media(LqTimeline *self, LqPartKind kind) {
    if (kind == LQ_PART_SOUND) {
        ask_for_file(self, (LqItem){kind});
    } else if (LQ_COMMIT(self, _("Add Title"), lq_edit_add_title, _("Title"), NULL,
                         lq_timeline_get_time(self))) {
        lq_timeline_select_new(self, kind);
        lq_timeline_activate(self, "edit");
    }
}

static void add_image(LqTimeline *self, GVariant *parameter) {
    ask_for_file(self, (LqItem){LQ_PART_TITLE});
}

static LqSequence *add_file(const LqSequence *sequence, LqTimeline *self, LqPartKind kind,
                            const char *path, LqProblems *problems) {
    if (kind == LQ_PART_TITLE)
        return lq_edit_add_title(sequence, NULL, path, lq_timeline_get_time(self), problems);
    g_autoptr(GError) error = NULL;
    LqAudio *audio = lq_media_open_audio(lq_document_get_media(self->document), path, &error);
    return audio ? lq_edit_add_sound(sequence, path, lq_audio_get_seconds(audio),
                                     lq_timeline_get_time(self), problems)
                 : lq_edit_refuse(problems, LQ_PROBLEM_UNREADABLE, NULL, NULL,
                                  _("Cannot play the file: %s"), error->message);
}

static LqSequence *replace_file(const LqSequence *sequence, LqItem item, const char *path,
                                LqProblems *problems) {
    LqItemDraft draft;
    g_autofree char *reference = lq_path_make_reference(sequence->file, path);
    if (!lq_item_copy(sequence, item, &draft, problems))
        return NULL;
    G_STRUCT_MEMBER(const char *, &draft, lq_part_types[item.kind].file) = reference;
    return lq_edit_put_item(sequence, item, &draft, problems);
}

static void place(LqTimeline *self, LqItem item, const char *path) {
    g_autofree char *name = g_strdup_printf(_("Add %s"), _(lq_part_types[item.kind].title));
    /* The file may have been mended since it was last refused. */
    lq_media_forget_failures(lq_document_get_media(self->document));
    if (item.id)
        LQ_COMMIT(self, _("Change File"), replace_file, item, path);
    else if (LQ_COMMIT(self, name, add_file, self, item.kind, path))
        lq_timeline_select_new(self, item.kind);
}

void lq_timeline_place_media(LqTimeline *self, const char *path) {
    place(self, self->wants_file, path);
}

static gboolean has_suffix(const char *path, const char *suffixes) {
    g_auto(GStrv) each = g_strsplit(suffixes, " ", -1);
    g_autofree char *suffix = g_ascii_strdown(strrchr(path, '.') ? strrchr(path, '.') + 1 : "", -1);
    return g_strv_contains((const char *const *)each, suffix);
}

gboolean lq_timeline_drop_file(LqTimeline *self, const char *path) {
    gboolean is_sound = has_suffix(path, LQ_SOUND_SUFFIXES);
    if (!is_sound && !has_suffix(path, LQ_IMAGE_SUFFIXES))
        return FALSE;
    place(self, (LqItem){is_sound ? LQ_PART_SOUND : LQ_PART_TITLE}, path);
    return TRUE;
}

/* Repairs. The parameter is a list's member and an id, such as "sounds/music". */

static LqItem read_part(LqTimeline *self, GVariant *parameter) {
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(parameter, NULL), "/", 2);
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
        if (g_strcmp0(words[0], lq_part_get_member(kind)) == 0 &&
            lq_sequence_find(lq_timeline_get_sequence(self), kind, words[1]))
            return (LqItem){kind, g_intern_string(words[1])};
    return LQ_NO_ITEM;
}

static void find_file(LqTimeline *self, GVariant *parameter) {
    LqItem item = read_part(self, parameter);
    if (item.kind == LQ_PART_SOUND || item.kind == LQ_PART_TITLE)
        ask_for_file(self, item);
}

static void edit_part(LqTimeline *self, GVariant *parameter) {
    lq_timeline_select_item(self, read_part(self, parameter));
    lq_timeline_reveal_row(self, lq_timeline_get_row(self));
    lq_timeline_activate(self, "edit");
}

static void remove_part(LqTimeline *self, GVariant *parameter) {
    LqItem item = read_part(self, parameter);
    if (item.id)
        lq_timeline_remove_item(self, item);
}

const LqTimelineAction lq_media_actions[] = {
    {"add-clip", add_clip_at_playhead, "(uu)"},
    {"add-image", add_image},
    {"find-file", find_file, "s"},
    {"edit-part", edit_part, "s"},
    {"remove-part", remove_part, "s"},
    {0},
};
