/** Real HiveServer2 and Azurite on loopback, for tests and for trying Forager out. It needs a checkout, and never ships. */
@NullMarked
package forager.sandbox;

import org.jspecify.annotations.NullMarked;
