/* Plays a document's sounds with its transport, which then follows the sound card's clock. A moved
 * playhead plays a moment of them. Main thread only. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

typedef struct LqSoundPlayer LqSoundPlayer;

/* It opens no device until the document has a sound. If there is none, the first player to find
 * that says so in a toast over `widget`, and all play silently. It borrows both. */
LqSoundPlayer *lq_sound_player_new(LqDocument *document, GtkWidget *widget);
void lq_sound_player_free(LqSoundPlayer *self);
