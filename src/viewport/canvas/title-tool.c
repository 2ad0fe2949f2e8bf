/* Titles in the viewport. They are drawn over its image, so they stay sharp while that is a draft.
 * Dragging one is a candidate revision that ends as one undo step. */
#include "canvas-private.h"
#include "overlays/palette.h"

/* In the widget's units. */
#define DRAG_THRESHOLD 3
#define SNAP_REACH 6

/* The sprite is the caller's to release, and NULL if the title cannot be drawn. */
static LqSprite *lay_out(LqCanvas *self, const LqShownTitle *shown, LqRect picture, LqRect *out) {
    double scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    guint width = (guint)fmax(picture.width * scale, 1),
          height = (guint)fmax(picture.height * scale, 1);
    LqSprite *sprite =
        lq_media_draw_title(lq_document_get_media(self->document), shown, width, height);
    if (sprite)
        *out =
            (LqRect){picture.x + lq_sprite_place(shown->title->x, sprite->width, width) / scale,
                     picture.y + lq_sprite_place(shown->title->y, sprite->height, height) / scale,
                     sprite->width / scale, sprite->height / scale};
    return sprite;
}

/* A texture keeps its sprite alive, so a sprite's address is a safe key. */
static GdkTexture *get_texture(LqCanvas *self, LqSprite *sprite, GHashTable *kept) {
    GdkTexture *texture = g_hash_table_lookup(self->title_textures, sprite);
    if (texture)
        return texture;
    if (!g_hash_table_steal_extended(kept, sprite, NULL, (gpointer *)&texture)) {
        gsize stride = sprite->width * sizeof *sprite->pixels;
        g_autoptr(GBytes) bytes =
            g_bytes_new_with_free_func(sprite->pixels, stride * sprite->height,
                                       (GDestroyNotify)lq_sprite_unref, lq_sprite_ref(sprite));
        texture = gdk_memory_texture_new((int)sprite->width, (int)sprite->height,
                                         GDK_MEMORY_DEFAULT, bytes, stride);
    }
    g_hash_table_insert(self->title_textures, sprite, texture);
    return texture;
}

static gboolean is_selected(LqCanvas *self, const LqShownTitle *shown) {
    LqPartKind kind;
    return g_strcmp0(lq_selection_get_part(self->selection, &kind), shown->id) == 0 &&
           kind == LQ_PART_TITLE;
}

void lq_titles_append(LqCanvas *self, GtkSnapshot *out, LqRect rect, GHashTable *kept) {
    LqShownTitle shown;
    LqRect place;
    for (guint cursor = 0;
         lq_frame_next_title(lq_transport_get_frame(self->transport), &cursor, &shown);) {
        g_autoptr(LqSprite) sprite = lay_out(self, &shown, rect, &place);
        if (!sprite)
            continue;
        graphene_rect_t bounds = lq_rect_to_graphene(place);
        gtk_snapshot_push_opacity(out, shown.opacity);
        gtk_snapshot_append_texture(out, get_texture(self, sprite, kept), &bounds);
        gtk_snapshot_pop(out);
        if (is_selected(self, &shown) && !lq_transport_is_playing(self->transport))
            lq_append_border(out, place, 0, 1, LQ_COLOR_SELECTED);
    }
}

/* An image may be clear over most of the picture, and must not hide what is there from the pointer.
 */
static gboolean covers(const LqTitle *title, const LqSprite *sprite, LqRect place, LqPoint at) {
    if (!lq_rect_contains(place, at))
        return FALSE;
    gsize x = MIN((guint)((at.x - place.x) / place.width * sprite->width), sprite->width - 1);
    gsize y = MIN((guint)((at.y - place.y) / place.height * sprite->height), sprite->height - 1);
    return title->text || sprite->pixels[y * sprite->width + x] != 0;
}

/* The frontmost of the sequence's own. Its id is NULL with none. */
static LqTitleDrag find(LqCanvas *self, LqPoint at) {
    LqTitleDrag found = {.pressed_at = at};
    if (!lq_canvas_is_camera_view(self) || !lq_canvas_shows_film(self))
        return found;
    LqRect picture = lq_canvas_get_screen(self).rect, place;
    LqShownTitle shown;
    for (guint cursor = 0;
         lq_frame_next_title(lq_transport_get_frame(self->transport), &cursor, &shown);) {
        g_autoptr(LqSprite) sprite = lay_out(self, &shown, picture, &place);
        if (sprite && shown.id == shown.title->id && covers(shown.title, sprite, place, at))
            found = (LqTitleDrag){g_intern_string(shown.id),
                                  at,
                                  {picture.width - place.width, picture.height - place.height}};
    }
    return found;
}

gboolean lq_titles_are_at(LqCanvas *self, LqPoint at) {
    return find(self, at).id != NULL;
}

gboolean lq_titles_press(LqCanvas *self, LqPoint at) {
    self->title_drag = find(self, at);
    if (self->title_drag.id)
        lq_selection_set_part(self->selection, LQ_PART_TITLE, self->title_drag.id);
    return self->title_drag.id != NULL;
}

static double move(double part, double distance, double slack, gboolean snaps) {
    if (slack < 1)
        return part;
    part = CLAMP(part + distance / slack, 0, 1);
    return snaps && fabs(part - 0.5) * slack < SNAP_REACH ? 0.5 : round(part * 1000) / 1000;
}

void lq_titles_drag(LqCanvas *self, LqPoint at, gboolean snaps) {
    LqTitleDrag *drag = &self->title_drag;
    const LqSequence *accepted = lq_document_get_accepted(self->document);
    const LqTitle *held = drag->id ? lq_sequence_find(accepted, LQ_PART_TITLE, drag->id) : NULL;
    if (!held || (!drag->has_moved && lq_point_distance(at, drag->pressed_at) <= DRAG_THRESHOLD))
        return;
    LqTitle title = *held;
    title.x = move(title.x, at.x - drag->pressed_at.x, drag->slack.x, snaps);
    title.y = move(title.y, at.y - drag->pressed_at.y, drag->slack.y, snaps);
    drag->has_moved = TRUE;
    lq_document_propose(self->document, lq_sequence_with(accepted, LQ_PART_TITLE, &title));
}

void lq_titles_release(LqCanvas *self) {
    gboolean has_moved = self->title_drag.has_moved;
    g_autoptr(LqProblems) problems = lq_problems_new();
    self->title_drag = (LqTitleDrag){0};
    if (has_moved)
        lq_document_commit(self->document, _("Move Title"),
                           lq_sequence_ref(lq_document_get_sequence(self->document)), problems);
}

gboolean lq_titles_cancel(LqCanvas *self) {
    gboolean has_moved = self->title_drag.has_moved;
    self->title_drag = (LqTitleDrag){0};
    return has_moved && lq_document_drop_candidate(self->document);
}
