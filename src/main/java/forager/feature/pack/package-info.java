/** Packs: folders of .hql files that say how to load, explore and sample one data set. */
@NullMarked
package forager.feature.pack;

import org.jspecify.annotations.NullMarked;
