/** Object storage: accounts, the {@code ObjectStore} interface, and transfers that resume. */
@NullMarked
package forager.store;

import org.jspecify.annotations.NullMarked;
