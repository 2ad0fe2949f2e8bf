#include "apply.h"

#define DIGEST_LENGTH 16

static void put_time(LqJsonWriter *writer, const LqSequence *sequence, LqTick tick) {
    lq_json_put_text(
        writer, NULL,
        lq_time_format_seconds(lq_time_from_tick(tick), sequence->ticks_per_second).text);
}

/* Left out where it is 0, so that the digests in older files still match. */
static void put_heading(LqJsonWriter *writer, double heading) {
    if (heading != 0)
        lq_json_put_number(writer, NULL, heading);
}

static void put_keys(LqJsonWriter *writer, const LqSequence *sequence, LqKeys keys) {
    lq_json_put_whole(writer, NULL, keys.count);
    LQ_EACH (key, keys) {
        LqKey bare = *key;
        bare.tick = 0;
        bare.rail = key->rail ? "" : NULL;
        put_time(writer, sequence, key->tick);
        lq_record_write(&lq_form_key, &bare, writer, NULL);
    }
}

static void put_track(LqJsonWriter *writer, const LqSequence *sequence, const LqTrack *whole,
                      LqRange range) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqTrack track = lq_track_select(sequence, whole, range, TRUE, scratch);
    put_keys(writer, sequence, track.keys);
    lq_json_put_whole(writer, NULL, track.rails.count);
    if (track.aim) {
        lq_record_write(&lq_form_vec3, &track.aim->offset, writer, NULL);
        lq_json_put_number(writer, NULL, track.aim->roll);
        put_keys(writer, sequence, track.aim->roll_keys);
        put_heading(writer, track.aim->heading);
    }
}

static void put_rail(LqJsonWriter *writer, const LqSequence *sequence, const LqRail *rail) {
    put_time(writer, sequence, rail->range.start);
    put_time(writer, sequence, rail->range.end);
    lq_json_put_numbers(writer, NULL, rail->distance.items, rail->distance.count);
    put_keys(writer, sequence, rail->distance_keys);
    lq_json_put_numbers(writer, NULL, (double[]){rail->up, rail->roll}, 2);
    put_keys(writer, sequence, rail->roll_keys);
    put_heading(writer, rail->heading);
}

static void put_path(LqJsonWriter *writer, const LqPath *path) {
    lq_json_put_numbers(writer, NULL, (double[]){path->type, path->closed}, 2);
    LQ_EACH (point, path->points)
        lq_record_write(&lq_form_vec3, point, writer, NULL);
}

char *lq_product_digest(const LqSequence *sequence, const LqGeneratedPart *product, LqRange range) {
    const LqTrack *track = lq_sequence_find(sequence, LQ_PART_TRACK, product->track);
    const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, product->rail);
    const LqPath *path = lq_sequence_find(sequence, LQ_PART_PATH, product->path);
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {.out = text};
    lq_json_begin_array(&writer, NULL, LQ_JSON_INLINE);
    if (track)
        put_track(&writer, sequence, track, range);
    if (rail)
        put_rail(&writer, sequence, rail);
    if (path)
        put_path(&writer, path);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    return g_strndup(hash, DIGEST_LENGTH);
}
