/* Keeps the newest order on show, by giving a painter on another thread one job at a time. Orders
 * that are overtaken while it is busy are never drawn. Main thread only; it needs no display. */
#pragma once

#include "gl-importer.h"
#include "lender.h"
#include "showing.h"

typedef struct LqFeed LqFeed;

/* `changed` is called, from the main loop, after the showing or the status has changed. */
LqFeed *lq_feed_new(LqLender *lender, GFunc changed, gpointer data);
/* Cancels what it was asked, and waits for the painter to put down its job. */
void lq_feed_free(LqFeed *feed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFeed, lq_feed_free)

/* Takes over the importer, so that pictures need not leave the device. NULL goes back to copies. */
void lq_feed_set_importer(LqFeed *feed, LqGlImporter *importer);

/* Copies the order. The same order again costs nothing. */
void lq_feed_order(LqFeed *feed, const LqOrder *order);
/* Forgets a failure, and starts again from opening the device. */
void lq_feed_reload(LqFeed *feed);

/* Cancels the shots that have not been begun. */
void lq_feed_drop_shots(LqFeed *feed);

/* The last good one, or NULL before the first. Borrowed until `changed`. */
const LqShowing *lq_feed_get_showing(const LqFeed *feed);

typedef struct {
    gboolean is_loading;
    guint done, total;   /* of the loading; the total is 0 until it is known */
    guint samples;       /* that the newest order has been refined to */
    const char *failure; /* why the showing is not of the newest order, or NULL; borrowed */
    gboolean is_settled; /* nothing is left to draw for the newest order */
} LqFeedStatus;

LqFeedStatus lq_feed_get_status(const LqFeed *feed);

/* Takes over the task, which returns a GdkTexture once the order needs nothing. */
void lq_feed_draw_shot(LqFeed *feed, const LqMoment *moment, guint width, guint height,
                       GTask *task);
