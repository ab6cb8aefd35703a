// Times keyed noise as molecular dynamics codes make it: Random123's Philox and its Box–Muller,
// for three doubles an id. Times are for one id.
#include "timer.h"
#include <Random123/boxmuller.hpp>
#include <Random123/philox.h>
#include <vector>

static int keyed_normals(const std::vector<unsigned> &ids, unsigned step, double *out) {
    for (unsigned id : ids) {
        auto words = r123::Philox4x64()({{id, step, 0, 0}}, {{42, 0}});
        r123::double2 first = r123::boxmuller(words[0], words[1]), second = r123::boxmuller(words[2], words[3]);
        *out++ = first.x, *out++ = first.y, *out++ = second.x;
    }
    return 0;
}

int main(int, char **argv) {
    chosen_jobs = argv + 1;
    unsigned step = 0;
    for (size_t size : {1000, 10000}) {
        std::vector<unsigned> ids(size);
        std::vector<double> out(3 * size);
        shuffle_ids(ids.data(), size);
        TIME("keyed_3", "f64", size, "Random123 Philox4x64-10", keyed_normals(ids, step++, out.data()));
    }
}
