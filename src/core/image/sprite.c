#include "image/sprite.h"

LqSprite *lq_sprite_new(guint width, guint height) {
    LqSprite *sprite = g_atomic_rc_box_new(LqSprite);
    *sprite = (LqSprite){width, height, g_new0(guint32, (gsize)width * height)};
    return sprite;
}

LqSprite *lq_sprite_ref(LqSprite *sprite) {
    return g_atomic_rc_box_acquire(sprite);
}

static void clear_sprite(gpointer sprite) {
    g_free(((LqSprite *)sprite)->pixels);
}

void lq_sprite_unref(LqSprite *sprite) {
    g_atomic_rc_box_release_full(sprite, clear_sprite);
}
