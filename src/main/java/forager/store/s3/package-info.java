/** S3 and the services that speak its protocol, through the AWS SDK. */
@NullMarked
package forager.store.s3;

import org.jspecify.annotations.NullMarked;
