// What runtimes and frameworks use without naming it in the workspace. A pattern that is too wide only hides dead code.

import type { Family } from "../base/languages.ts";

export interface Conventions {
  /** Files of which a framework takes whatever is public. */
  loaded?: RegExp;
  /** Top-level names that are looked up. */
  names?: RegExp;
  /** Methods and fields that are looked up on any object. */
  hooks?: RegExp;
  /** Types that are found by their name alone. */
  types?: RegExp;
  /** Outside bases that call no method of a subclass but the hooks. */
  quietBases?: RegExp;
  /** Whether an override must say so, so that an outside base class explains no other method. */
  marksOverrides?: true;
}

/** Each word is a pattern for a whole name, in which `*` stands for any letters. */
const anyOf = (words: string) =>
  new RegExp(`^(?:${words.trim().split(/\s+/).join("|").replaceAll("*", "\\w{0,60}")})[?!]?$`);

/** Copies of libraries and built bundles: a folder with a version in its name, or one of these in a web root. */
export const COPIES =
  /[-@]v?\d{1,4}\.\d[\w.]{0,20}\/|(?:^|\/)(?:public|static|wwwroot)\/(?:plugins|build|bundles|packs)\//;

export const MIGRATIONS = /(?:^|[/.])(?:migrat(?:e|ions?)|alembic|seed(?:er)?s?|db\/data)\//i;

/** Decorators, annotations and attributes that register nothing. */
export const INERT_DECORATORS =
  anyOf(`staticmethod classmethod property cached_property abstractmethod dataclass cache
  lru_cache contextmanager asynccontextmanager overload final Deprecated Obsolete Nullable NonNull Nonnull NotNull JvmStatic
  JvmOverloads Throws Transactional Query Modifying Composable Serializable Flags derive inline must_use serde doc`);

/** They have a class built and injected. Its methods are still called by name. */
export const INJECTING_DECORATORS =
  anyOf(`Service Component Repository Injectable injectable Singleton ApplicationScoped
  RequestScoped Slf4j RequiredArgsConstructor`);

/** Outside bases whose subclasses nothing collects. */
export const PLAIN_BASES = anyOf(
  "*Error *Exception BaseModel TypedDict NamedTuple *Enum Struct Component PureComponent",
);

export const CONVENTIONS: Partial<Record<Family, Conventions>> = {
  javascript: {
    loaded:
      /(?:^|\/)(?:\+[\w.@-]+|\.[\w.-]+|gulpfile\.\w+|gatsby-\w+\.\w+|entry\.(?:client|server)\.\w+|instrumentation[\w.-]+|hooks\.(?:client|server)\.\w+)$|\.(?:config|conf|stories|story|remote|ios|android|native|web)\.\w+$|(?:^|\/)\.\w+\//,
    names:
      anyOf(`GET POST PUT PATCH DELETE HEAD OPTIONS ALL getServerSideProps getStatic(?:Props|Paths) metadata viewport
      generate(?:Metadata|StaticParams|Viewport|Sitemaps|ImageMetadata) config dynamic dynamicParams revalidate runtime
      fetchCache preferredRegion maxDuration size alt contentType middleware proxy reportWebVitals loader action meta links
      headers handle client(?:Loader|Action|Middleware) shouldRevalidate ErrorBoundary HydrateFallback Layout Route
      unstable_* prerender ssr handler onRequest* activate deactivate up down`),
    hooks:
      anyOf(`constructor toJSON toString valueOf then render component(?:Did|Will)* shouldComponentUpdate getDerived*
      getSnapshotBeforeUpdate getInitialProps *Callback observedAttributes ng[A-Z]* on(?:Module|Application)* defaultProps
      displayName propTypes contextType next return handleEvent`),
    quietBases: anyOf("Component PureComponent Error EventEmitter"),
  },
  python: {
    loaded:
      /(?:^|\/)(?:\w{0,40}settings\w{0,40}(?:\/\w+)?|conf|\w{0,40}[._]conf|gunicorn[\w.]{0,40}|setup|noxfile|fabfile|locustfile|hatch_build|[aw]sgi|apps|formats|sitecustomize)\.py$|(?:^|\/)management\/commands\//,
    names:
      anyOf(`urlpatterns app_name handler\\d+ application app register handler lambda_handler pytest_* setup
      default_app_config create_app`),
    hooks:
      anyOf(`Meta Config Media process_(?:request|response|view|exception|template_response|item) db_for_(?:read|write)
      allow_(?:relation|migrate) get_absolute_url natural_key get_by_natural_key clean* validate_* model_post_init
      is_(?:authenticated|active|anonymous) get_id _*_ _repr_* read readable readinto write writable seek seekable tell flush
      fileno isatty close keys do_* on_* visit_* has_*perms? get_user authenticate save delete settings_customise_sources`),
    quietBases: anyOf("BaseModel BaseSettings Model SQLModel *Error Exception (?:Str|Int)?Enum NamedTuple"),
  },
  ruby: {
    loaded:
      /(?:^|\/)(?:config|lib\/generators|app\/(?:policies|serializers|dashboards|channels|uploaders|admin|avo|graphql))\//,
    names: anyOf("APP_PATH ENGINE_(?:PATH|ROOT)"),
    hooks:
      anyOf(`initialize* method_missing respond_to_missing const_missing included extended inherited prepended to_*
      as_json inspect each hash eql coerce call perform marshal_* serializable_hash cache_key* table_name* model_name
      persisted readonly human_attribute_name default_scope ransack* *_for_authentication find_for_* *_auth_conditions *_required
      inactive_message send_devise_notification devise_* after_* before_* remember_* timeout_in should_generate_*
      slug_candidates normalize_friendly_id default_url_options search_data should_index read_attribute_for_*`),
    types:
      /(?:Controller|Helper|Policy|Serializer|Decorator|Validator|Preview|Input|Component|Drop)$|^ClassMethods$/,
    quietBases: anyOf("Base *Error Struct Concern Model Job Worker"),
  },
  php: {
    loaded: /(?:^|\/)(?:config|bootstrap|Policies|Observers|Listeners|Livewire|Filament|View\/Components)\//,
    hooks:
      anyOf(`__* boot* initialize* handle* terminate register casts rules messages attributes authorize failed
      middleware broadcast* via* to[A-Z]* retryUntil backoff tries tags unique* displayName routeNotificationFor*
      (?:get|resolve)*Route* new(?:Factory|Collection|EloquentBuilder|Query|UniqueId) getMorphClass getKey* getTable getAuth*
      getForeignKey serializeDate jsonSerialize prunable pruning *[sS]earchable* preferredLocale send*Notification
      getEmailFor* prepare*Rule *RememberToken* receivesBroadcastNotificationsOn render report context index create store show edit
      update destroy (?:CREATED|UPDATED|DELETED)_AT`),
    types: /(?:Controller|Policy|Observer|Listener|Factory|Seeder|Provider)$/,
    quietBases: anyOf(
      "Model Pivot Controller *Exception Has* SoftDeletes Notifiable *Requests DispatchesJobs",
    ),
  },
  go: {
    hooks:
      anyOf(`[A-Z][a-z]+ (?:Unm|M)arshal* Gob* GoString ServeHTTP RoundTrip TableName Gorm* (?:Before|After)*
      (?:Read|Write)(?:At|To|From|Header|String) LogValue With(?:Attrs|Group) (?:Local|Remote)Addr Set*Deadline ModTime IsDir
      IsZero (?:From|To)DB WebAuthn* GRPCStatus StatusCode`),
  },
  dart: {
    hooks: anyOf("toJson fromJson call noSuchMethod operator\\W+"),
    names: anyOf("testExecutable onRequest middleware"),
    marksOverrides: true,
  },
  elixir: {
    loaded: /(?:^|\/)(?:mix\.exs$|mix\/tasks\/|priv\/)|_(?:controller|html|json|view)\.ex$|\/release\.ex$/,
    hooks:
      anyOf(`__* start start_link child_spec stop config_change call handle_* terminate code_change format_status mount
      render update on_mount join connect id perform run message exception cast load dump type equal embed_as`),
    types: /(?:HTML|JSON|View|Controller)$/,
  },
  lua: { names: anyOf("__* setup check"), hooks: anyOf("__* new initialize _init setup check") },
  terraform: { loaded: /\.(?:tf|tofu)$/ },
  jvm: {
    hooks:
      anyOf(`toString equals hashCode finalize serialVersionUID (?:read|write)(?:Object|Resolve|Replace) valueOf
      fromString invoke compareTo iterator component\\d (?:get|set)Value contains plus minus times div Companion CREATOR
      apply unapply* update map flatMap foreach withFilter this (?:unary_)?\\W+ \\w+_=`),
    marksOverrides: true,
  },
  csharp: {
    hooks:
      anyOf(`Dispose* Deconstruct Get(?:Async)?Enumerator GetAwaiter Invoke(?:Async)? Configure* ShouldSerialize*
      On(?:Get|Post|Put|Delete|Patch)* BindAsync TryParse CreateHostBuilder Awake Start Update Handle(?:Async)? Application_*`),
    types: /(?:Controller|Hub|ViewComponent|Startup|Program)$/,
    marksOverrides: true,
  },
  swift: { hooks: anyOf("init deinit CodingKeys body previews callAsFunction wrappedValue projectedValue") },
};
