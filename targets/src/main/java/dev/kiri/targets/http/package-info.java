/** JSON over HTTP, with time-outs, retries and a bound on requests in flight. */
@NullMarked
package dev.kiri.targets.http;

import org.jspecify.annotations.NullMarked;
