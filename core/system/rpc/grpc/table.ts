// What the generators of gRPC, Connect and Twirp call a service's classes and functions. `*` is the service's name.

const names = (text: string) => text.trim().split(/\s+/);

export const SPELLINGS = {
  /** A client's type, or what makes one. */
  client: names(`
    *Client New*Client New*ProtobufClient New*JSONClient
    *Stub *AsyncStub *ClientSync
    *BlockingStub *BlockingV2Stub *FutureStub *CoroutineStub
    *Grpc.newStub *Grpc.newBlockingStub *Grpc.newBlockingV2Stub *Grpc.newFutureStub
    *ClientImpl *PromiseClient I*Client
    *.Stub *.NewStub *.StubInterface`),
  /** What a server extends, embeds or implements. */
  base: names(`
    Unimplemented*Server Unsafe*Server *Server Unimplemented*Handler
    *Servicer *Base *ImplBase *CoroutineImplBase *Grpc.AsyncService
    *.Service *.AsyncService *.CallbackService
    I*Server *Controller *Implementation *ServiceImplementation *Handlers`),
  /** A function that is given a server. */
  registration: names("Register*Server New*Handler New*Server add_*Servicer_to_server"),
  /** The description of a service, which JavaScript's libraries take as an argument. */
  definition: names("* *Service *Definition *.service"),
};

export type Role = keyof typeof SPELLINGS;

/** JavaScript's functions that take a definition or a name, and give a client. */
export const CLIENT_FACTORIES = names(
  "createClient createPromiseClient createCallbackClient getService getClientByServiceName makeGenericClientConstructor",
);
/** Its methods that take a definition and a server. */
export const SERVER_REGISTRATIONS = names("addService service add");
/** NestJS. */
export const METHOD_DECORATORS = names("GrpcMethod GrpcStreamMethod GrpcStreamCall");
