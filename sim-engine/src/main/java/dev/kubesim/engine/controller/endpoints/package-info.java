/** Lists the Pods behind each Service, as EndpointSlices and as the older Endpoints. */
package dev.kubesim.engine.controller.endpoints;
